import type { GbDialog } from '../../../contract/streams.ts';
import { firstOf } from '../../signals/index.ts';
import type { Replay } from '../abilities/recordings.ts';
import { CameraFault, DeviceRefusal } from '../driver.ts';
import type { MediaFrame } from '../frames.ts';
import { PsReceiver } from '../ps/over-rtp.ts';
import type { LinkMode } from '../rtp/link.ts';
import { isSuccess } from '../sip/outgoing.ts';
import { tryManscdp } from './manscdp.ts';
import { encodeReplayCommand } from './mansrtsp.ts';
import { type MediaPorts, openOurSide } from './media-ports.ts';
import { faultOf, type GbPeer } from './peer.ts';
import { programStream, readSdp, type Sdp, sdpContent } from './sdp.ts';

export interface StreamOrder extends Pick<Sdp, 'period' | 'streamNumber' | 'downloadSpeed'> {
  kind: 'Play' | 'Playback' | 'Download';
  channelId: string;
  mode: LinkMode;
  ssrc: string;
  media: MediaPorts;
  /** Vets an address that the device's answer names. */
  mayDial(host: string, port: number): boolean;
  onFrame(frame: MediaFrame): void;
}

export interface Reception extends Replay {
  receiver: PsReceiver;
  /** A host whose packets were turned away. */
  stranger(): string | undefined;
  describe(): GbDialog;
}

const inviteTimeoutMs = 10_000;
const silenceMs = 15_000;
/** The last packets of a file can be behind the message that says it has ended. */
const tailMs = 500;
const endOfFile = 121;

/** Invites a channel to send, and takes its program stream apart until the signal aborts or the device stops. */
export async function receiveStream(peer: GbPeer, order: StreamOrder, signal: AbortSignal): Promise<Reception> {
  const { kind, channelId, mode, ssrc, period, streamNumber, downloadSpeed } = order;
  signal.throwIfAborted();
  const life = firstOf(signal);
  const receiver = new PsReceiver(order.onFrame);
  const target = peer.target(channelId);
  const { endpoint } = peer;
  const unanswered = setTimeout(() => life.abort(new CameraFault('unreachable')), inviteTimeoutMs);

  function finish(): void {
    if (!life.signal.aborted) receiver.flush();
    life.abort('finished');
  }
  const finishSoon = () => void setTimeout(finish, tailMs).unref();

  try {
    const place = { endpoint, route: target.route, media: order.media };
    const { link, side } = await openOurSide(place, { mode, onPacket: (one) => receiver.push(one) }, life.signal);
    const offer = sdpContent({
      ...{ ...side, kind, period, ssrc, streamNumber, downloadSpeed },
      ...{ owner: peer.ownId, media: 'video', direction: 'recvonly', formats: [programStream] },
      channelId: period && channelId,
    });
    const headers = { Subject: `${channelId}:${ssrc},${peer.ownId}:0` };
    const { dialog, response } = await endpoint.invite(target, { ...offer, headers }, life.signal);
    life.signal.addEventListener('abort', () => void dialog.end());
    const answer = readSdp(response.body, target.route.host);
    if (answer.transport !== side.transport) throw new CameraFault('offerRefused');
    if (mode === 'tcpActive' && !order.mayDial(answer.host, answer.port)) throw new CameraFault('forbidden');
    receiver.expectedSsrc = Number(answer.ssrc ?? ssrc);
    link.connect({ host: answer.host, port: answer.port, otherHosts: [target.route.host] }).catch(() => {});

    const cutOff = () => life.abort(new CameraFault('hungUp'));
    // Some recorders only say BYE at the end of a file. A connection that closes with no such word has broken.
    dialog.onEnd(() => (period && receiver.order.received > 0 ? finishSoon() : cutOff()));
    link.closed.addEventListener('abort', () => setTimeout(cutOff, period ? 3 * tailMs : 0).unref());
    dialog.onRequest = (incoming) => {
      incoming.respond(200);
      if (tryManscdp(incoming.request.body)?.xml.number('NotifyType') === endOfFile) finishSoon();
    };

    let [isPaused, countBefore, sequence] = [false, 0, 0];
    const watch = setInterval(() => {
      if (!isPaused && receiver.order.received === countBefore) life.abort(new CameraFault('silentStream'));
      countBefore = receiver.order.received;
    }, silenceMs);
    life.signal.addEventListener('abort', () => clearInterval(watch));

    return {
      receiver,
      ended: life.signal,
      stranger: () => link.stranger,
      describe: () => ({
        mode,
        channelGbId: channelId,
        callId: dialog.call.id,
        sipTransport: target.route.transport,
        sipPeer: `${target.route.host}:${target.route.port}`,
        mediaLocal: `${side.host}:${side.port}`,
        // A device that dials names only a placeholder port.
        mediaPeer: mode === 'tcpPassive' ? answer.host : `${answer.host}:${answer.port}`,
        offeredSsrc: ssrc,
        answeredSsrc: answer.ssrc ?? null,
        receivedSsrc: receiver.ssrc?.toString().padStart(ssrc.length, '0') ?? null,
        stranger: link.stranger ?? null,
      }),
      async control(command) {
        const content = encodeReplayCommand(command, ++sequence);
        const reply = await dialog.request('INFO', content, AbortSignal.timeout(inviteTimeoutMs)).catch((error) => {
          throw faultOf(error);
        });
        if (!isSuccess(reply)) throw new DeviceRefusal(`SIP ${reply.status}`);
        isPaused = command.action === 'pause';
        watch.refresh();
      },
    };
  } catch (error) {
    life.abort(error);
    throw faultOf(error);
  } finally {
    clearTimeout(unanswered);
  }
}
