import type { FastifyInstance } from 'fastify';
import { WebSocketServer } from 'ws';
import type { z } from 'zod';
import { offlineReasons } from '../../../contract/device-model.ts';
import { type LinkCall, linkPaths } from '../../../contract/link.ts';
import { AppError } from '../../platform/errors.ts';
import { refuseUpgrade, serveUpgrades } from '../../platform/http/upgrades.ts';
import { randomToken } from '../../platform/secrets.ts';
import { CameraFault } from '../../protocols/driver.ts';
import { LinkRefusal, LinkTimeout } from '../../protocols/link/peer.ts';
import { endOf, mostPipeMessageBytes, type Pipe, pipeOver } from '../../protocols/link/pipe.ts';
import { onAbort } from '../../signals/index.ts';
import type { Visit, Visits } from './visits.ts';

export interface Asked {
  /** Ends the call, and its pipe. */
  signal?: AbortSignal;
  onProgress?(percent: number): void;
  /** Gives the call a pipe. The call is over when the device has answered and this has settled; the pipe may live on. */
  onPipe?(pipe: Pipe): unknown;
}

const offline = () => new AppError('deviceOffline', offlineReasons.disconnected);

function asAppError(error: unknown): unknown {
  if (error instanceof LinkRefusal) return new AppError('deviceFailed', error.words);
  if (error instanceof LinkTimeout) return new AppError('deviceSilent');
  return error instanceof CameraFault ? offline() : error;
}

/** Makes calls to devices, and takes the pipes that they open for them. Failures are AppErrors. */
export function createCalls(app: FastifyInstance, visits: Visits) {
  const server = new WebSocketServer({ noServer: true, maxPayload: mostPipeMessageBytes });
  /** A ticket is good once, while its call is waiting. */
  const tickets = new Map<string, (pipe: Pipe) => void>();

  serveUpgrades(app, linkPaths.pipe, (request, socket, head) => {
    const ticket = request.headers.authorization?.replace(/^Bearer /, '') ?? '';
    const take = tickets.get(ticket);
    tickets.delete(ticket);
    if (take) server.handleUpgrade(request, socket, head, (opened) => take(pipeOver(opened)));
    else refuseUpgrade(socket, 401);
  });
  app.addHook('preClose', async () => {
    server.close();
    for (const socket of server.clients) socket.terminate();
  });

  async function withPipe<Result>(
    { life }: Visit,
    { signal, onPipe }: Asked,
    call: (ticket: string) => Promise<Result>,
  ): Promise<Result> {
    const ticket = randomToken();
    let opened: { pipe: Pipe; used: Promise<unknown> } | undefined;
    tickets.set(ticket, (pipe) => {
      for (const cause of [life.signal, signal]) onAbort(cause, () => pipe.destroy(), endOf(pipe));
      opened = { pipe, used: (async () => onPipe?.(pipe))() };
      // Where the device refuses too, its words say more.
      opened.used.catch(() => pipe.destroy());
    });
    try {
      const result = await call(ticket);
      if (!opened) throw new LinkRefusal(['设备没有建立数据连接', 'The device opened no pipe']);
      await opened.used.catch((error: unknown) => {
        throw error instanceof AppError ? error : new LinkRefusal(['传输中断', 'The transfer broke off']);
      });
      return result;
    } catch (error) {
      opened?.pipe.destroy();
      throw error;
    } finally {
      tickets.delete(ticket);
    }
  }

  return async function ask<Call extends LinkCall>(
    deviceId: number,
    call: Call,
    params: z.input<Call['params']>,
    asked: Asked = {},
  ): Promise<z.output<Call['result']>> {
    const visit = visits.byDeviceId.get(deviceId);
    if (!visit) throw offline();
    const send = (ticket?: string) => visit.peer.call(call, params, { ...asked, ticket });
    return (asked.onPipe ? withPipe(visit, asked, send) : send()).catch((error: unknown) => {
      throw asAppError(error);
    });
  };
}

export type Ask = ReturnType<typeof createCalls>;
