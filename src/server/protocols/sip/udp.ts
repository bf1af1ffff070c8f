import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Route } from './route.ts';

/** Short, because the address that devices use is moved to a new lead only once that is listening. */
const rescanMs = 2000;
const receiveBufferBytes = 4 * 1024 * 1024;

export const isWildcard = (host: string) => host === '0.0.0.0' || host === '::';

/** The addresses that listening on `host` means. */
export function addressesOf(host: string): string[] {
  if (!isWildcard(host)) return [host];
  return Object.values(networkInterfaces())
    .flatMap((entries) => entries ?? [])
    .filter(({ family, scopeid }) => family === 'IPv4' || (host === '::' && !scopeid))
    .map(({ address }) => address);
}

/**
 * A socket for each of our addresses. One on the wildcard would not know where a datagram was sent,
 * and on a machine with several addresses might answer from another.
 */
export class UdpSockets {
  private readonly sockets = new Map<string, Socket>();
  private rescan: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(private readonly receive: (datagram: Buffer, route: Route) => void) {}

  async listen(addresses: () => string[], port: number): Promise<void> {
    await this.bindNew(addresses, port, (error) => error.code === 'EADDRNOTAVAIL');
    this.rescan = setInterval(() => this.bindNew(addresses, port, () => true).catch(() => {}), rescanMs).unref();
  }

  private async bindNew(addresses: () => string[], port: number, mayFail: (error: NodeJS.ErrnoException) => boolean) {
    for (const localHost of addresses()) {
      if (this.sockets.has(localHost) || this.isClosed) continue;
      const socket = createSocket(isIPv6(localHost) ? 'udp6' : 'udp4');
      try {
        await once(socket.bind(port, localHost), 'listening');
      } catch (error) {
        socket.close();
        if (mayFail(error as NodeJS.ErrnoException)) continue;
        throw error;
      }
      this.adopt(socket, localHost);
    }
  }

  private adopt(socket: Socket, localHost: string): void {
    if (this.isClosed) {
      socket.close();
      return;
    }
    // A datagram that cannot be sent is one that was lost, which transactions allow for.
    socket.on('error', () => {});
    socket.on('message', (datagram, { address, port }) => {
      if (port > 0) this.receive(datagram, { transport: 'udp', host: address, port, localHost });
    });
    try {
      socket.setRecvBufferSize(receiveBufferBytes);
    } catch {
      // Some systems refuse what Linux would cap. The default will do.
    }
    this.sockets.set(localHost, socket);
  }

  send(route: Route, bytes: Buffer): boolean {
    const socket = this.sockets.get(route.localHost) ?? this.sockets.values().next().value;
    socket?.send(bytes, route.port, route.host);
    return socket !== undefined;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.rescan);
    // Datagrams that were handed over in this turn leave in the next.
    await new Promise(setImmediate);
    const sockets = [...this.sockets.values()];
    this.sockets.clear();
    await Promise.all(sockets.map((socket) => once(socket.close(), 'close')));
  }
}
