import { onAbort } from '../../signals/index.ts';
import type { Speaker } from '../abilities/speaker.ts';
import { CameraFault } from '../driver.ts';
import { g711SamplesPerMs } from '../frames.ts';
import { createPsPacketiser } from '../ps/over-rtp.ts';
import { createRtpWriter } from '../rtp/packet.ts';
import { createVoiceCutter } from '../rtp/voice.ts';
import type { Incoming } from '../sip/incoming.ts';
import { type MediaPorts, modeAnswering, openOurSide } from './media-ports.ts';
import { type GbPeer, isRefusal } from './peer.ts';
import { aLaw, g711Format, muLaw, type PayloadFormat, programStream, readSdp, sdpContent } from './sdp.ts';

export interface SpeakerOrder {
  /** A voice output, or else a camera's channel. */
  targetId: string;
  ssrc: string;
  media: MediaPorts;
  mayDial(host: string, port: number): boolean;
}

/** Tells a device that there is something to hear, and waits for the INVITE with which it calls back. */
function announce(peer: GbPeer, targetId: string, signal: AbortSignal): Promise<Incoming> {
  let withdraw = () => {};
  return new Promise<Incoming>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(new CameraFault('unreachable')));
    withdraw = peer.endpoint.claim((incoming) => {
      const { request, route } = incoming;
      const isOurs = [peer.id, targetId].includes(request.from.user) && route.host === peer.target().route.host;
      if (request.method !== 'INVITE' || !isOurs) return false;
      withdraw();
      resolve(incoming);
      return true;
    });
    // Some devices call back without answering, so silence is no failure.
    const fields = { SourceID: peer.ownId, TargetID: targetId };
    peer.ask({ root: 'Notify', command: 'Broadcast', fields }, signal).catch((error: unknown) => {
      if (isRefusal(error)) reject(error);
    });
  }).finally(() => withdraw());
}

function createSender(format: PayloadFormat, ssrc: number, send: (packets: Buffer[]) => void): Speaker['play'] {
  if (format.encoding === programStream.encoding) {
    const packetise = createPsPacketiser({ ssrc, payloadType: format.type, audio: 'PCMA' });
    return createVoiceCutter('PCMA', (data, count) =>
      send(packetise({ kind: 'audio', codec: 'PCMA', data, timestampMs: count / g711SamplesPerMs })),
    );
  }
  const write = createRtpWriter(format.type, ssrc);
  const law = format.encoding === muLaw.encoding ? 'PCMU' : 'PCMA';
  return createVoiceCutter(law, (data, count) => send([write([data], count, count === 0)]));
}

const callBackMs = 10_000;
/** One at a time for each device, whose call back need not say which output it is for. */
const announcing = new WeakMap<GbPeer, Promise<void>>();

/** A voice broadcast to one device. It lasts until the signal aborts or the device hangs up. */
export async function openGbSpeaker(peer: GbPeer, order: SpeakerOrder, signal: AbortSignal): Promise<Speaker> {
  const life = new AbortController();
  signal.throwIfAborted();
  onAbort(signal, () => life.abort(), life.signal);
  const late = setTimeout(() => life.abort(), callBackMs);
  let incoming: Incoming | undefined;
  try {
    const announced = Promise.allSettled([announcing.get(peer)]).then(() =>
      announce(peer, order.targetId, life.signal),
    );
    announcing.set(
      peer,
      announced.then(
        () => {},
        () => {},
      ),
    );
    incoming = await announced;
    const { endpoint } = peer;
    const { route, request } = incoming;
    const offer = readSdp(request.body, route.host, 'audio');
    const offered = (wanted: PayloadFormat[]) =>
      offer.formats.find((one) => wanted.some(({ encoding }) => one.encoding.startsWith(encoding)));
    // Some cameras offer both, and play a program stream as noise.
    const format = offered([aLaw, muLaw]) ?? offered([programStream]);
    if (!format) throw new CameraFault('offerRefused');
    if (!order.mayDial(offer.host, offer.port)) throw new CameraFault('forbidden');
    const place = { endpoint, route, media: order.media };
    const { link, side } = await openOurSide(place, { mode: modeAnswering(offer) }, life.signal);
    const ssrc = offer.ssrc ?? order.ssrc;
    const { dialog, confirmed } = endpoint.accept(
      incoming,
      sdpContent({
        ...{ ...side, ssrc, owner: peer.ownId, kind: 'Play', media: 'audio', direction: 'sendonly' },
        ...{ formats: [format], mediaFormat: g711Format },
      }),
    );
    life.signal.addEventListener('abort', () => void dialog.end());
    dialog.onEnd(() => life.abort());
    link.closed.addEventListener('abort', () => life.abort());
    if (!(await confirmed)) throw new CameraFault('unreachable');
    await link.connect({ host: offer.host, port: offer.port, otherHosts: [route.host] });
    return { play: createSender(format, Number(ssrc), link.send), ended: life.signal };
  } catch (error) {
    if (incoming && !incoming.isAnswered) incoming.respond(488);
    life.abort();
    throw error;
  } finally {
    clearTimeout(late);
  }
}
