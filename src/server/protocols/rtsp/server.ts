import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { onAbort } from '../../signals/index.ts';
import { framePackets } from '../rtp/framing.ts';
import { parseRtp, type RtpPacket } from '../rtp/packet.ts';
import { type Credentials, digestResponse, parseAuthParameters } from './digest.ts';
import { encodeRtsp, type RtspMessage, RtspReader } from './message.ts';
import { mediaSection } from './tracks.ts';

export interface OfferedStream {
  /** Track n, from 0, has `a=control:trackID=n`. */
  sdp: string;
  /** Starts sending RTP packets, on track 0 unless another is named. Returns the function that stops it. */
  play(send: (packets: Buffer[], track?: number) => void): () => void;
  /** Aborts when there is no more to send, which hangs up on the client. */
  ended?: AbortSignal;
  /** One more track, on which a client that requires ONVIF's backchannel sends sound. */
  backchannel?: { codec: 'PCMA' | 'PCMU'; onPacket(packet: RtpPacket): void };
}

interface Options {
  name: string;
  credentials: Credentials;
  /** `hungUp` aborts when the client goes, whether or not it has played. A rejection is answered with 503. */
  find(path: string, hungUp: AbortSignal): OfferedStream | undefined | Promise<OfferedStream | undefined>;
  port?: number;
}

export const backchannelTag = 'www.onvif.org/ver20/backchannel';

const idleTimeoutMs = 90_000;
const mostUnsentBytes = 8 * 1024 * 1024;
const mostWaitingRequests = 32;

const trackCountOf = ({ sdp }: OfferedStream) => sdp.match(/^m=/gm)?.length ?? 0;

function describe(stream: OfferedStream, withBackchannel: boolean): string {
  if (!withBackchannel || !stream.backchannel) return stream.sdp;
  // ONVIF words directions as the client sees them.
  const received = stream.sdp.replace(/^a=control:trackID=.*\r\n/gm, '$&a=recvonly\r\n');
  return `${received}${mediaSection(stream.backchannel, trackCountOf(stream))}a=sendonly\r\n`;
}

function serveConnection(socket: Socket, { name, credentials, find }: Options): void {
  const nonce = randomBytes(12).toString('hex');
  const hungUp = new AbortController();
  /** The interleaved channel of each track that is set up. */
  const channels = new Map<number, number>();
  let stream: OfferedStream | undefined;
  let hasBackchannel = false;
  let stopPlaying: (() => void) | undefined;

  const reader = new RtspReader((channel, bytes) => {
    const packet = stream && stopPlaying && channel === channels.get(trackCountOf(stream)) && parseRtp(bytes);
    if (packet) stream?.backchannel?.onPacket(packet);
  });

  function send(packets: Buffer[], track = 0): void {
    const channel = channels.get(track);
    if (socket.writableLength > mostUnsentBytes) socket.destroy();
    else if (channel !== undefined && socket.writable) socket.write(framePackets(packets, channel));
  }

  function isSignedIn(method: string, header = ''): boolean {
    const answer = parseAuthParameters(header);
    return answer.response === digestResponse(credentials, method, { ...answer, realm: name, nonce });
  }

  async function answer({ startLine: [method = '', url = ''], headers }: RtspMessage) {
    const reply = (status: string, more: Record<string, string> = {}, body = '') =>
      socket.write(encodeRtsp(`RTSP/1.0 ${status}`, { CSeq: headers.get('cseq')?.[0], Server: name, ...more }, body));

    if (method === 'OPTIONS') return reply('200 OK', { Public: 'DESCRIBE, SETUP, PLAY, TEARDOWN, GET_PARAMETER' });
    if (!isSignedIn(method, headers.get('authorization')?.[0])) {
      return reply('401 Unauthorized', { 'WWW-Authenticate': `Digest realm="${name}", nonce="${nonce}"` });
    }
    if (method === 'DESCRIBE') {
      try {
        stream = await find(new URL(url).pathname, hungUp.signal);
      } catch {
        return reply('503 Service Unavailable');
      }
      if (stream?.ended?.aborted) socket.destroySoon();
      onAbort(stream?.ended, () => socket.destroySoon(), hungUp.signal);
    }
    if (!stream) return reply('404 Not Found');

    switch (method) {
      case 'DESCRIBE': {
        hasBackchannel = headers.get('require')?.some((tags) => tags.includes(backchannelTag)) ?? false;
        if (hasBackchannel && !stream.backchannel) {
          return reply('551 Option not supported', { Unsupported: backchannelTag });
        }
        const sdp = describe(stream, hasBackchannel);
        return reply('200 OK', { 'Content-Type': 'application/sdp', 'Content-Base': `${url}/` }, sdp);
      }
      case 'SETUP': {
        const transport = headers.get('transport')?.[0] ?? '';
        if (!transport.includes('RTP/AVP/TCP')) return reply('461 Unsupported Transport');
        const track = Number(/trackID=(\d+)$/.exec(url)?.[1] ?? 0);
        if (track >= trackCountOf(stream) + Number(hasBackchannel)) return reply('404 Not Found');
        const channel = Number(/interleaved=(\d+)/.exec(transport)?.[1] ?? track * 2);
        channels.set(track, channel);
        return reply('200 OK', {
          Session: nonce,
          Transport: `RTP/AVP/TCP;unicast;interleaved=${channel}-${channel + 1}`,
        });
      }
      case 'PLAY':
        reply('200 OK', { Session: nonce });
        if (!hungUp.signal.aborted) stopPlaying ??= stream.play(send);
        return;
      case 'GET_PARAMETER':
        return reply('200 OK', { Session: nonce });
      case 'TEARDOWN':
        reply('200 OK');
        return socket.end();
      default:
        return reply('501 Not Implemented');
    }
  }

  const waiting: RtspMessage[] = [];
  async function receive(bytes: Buffer): Promise<void> {
    const isAnswering = waiting.length > 0;
    if (waiting.push(...reader.push(bytes)) > mostWaitingRequests) socket.destroy();
    if (isAnswering) return;
    for (; waiting[0] && !socket.destroyed; waiting.shift()) await answer(waiting[0]);
  }

  socket.setTimeout(idleTimeoutMs, () => socket.destroy());
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    stopPlaying?.();
    hungUp.abort();
  });
  socket.on('data', (bytes) => receive(bytes).catch(() => socket.destroy()));
}

/** A small RTSP server on loopback, over TCP only, for streams that are made in this process. */
export async function startRtspServer(options: Options) {
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)));
    serveConnection(socket, options);
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
