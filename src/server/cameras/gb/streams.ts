import type { GbState } from '../../../contract/gb.ts';
import type { Settings } from '../../platform/config/settings.ts';
import type { OwnPorts } from '../../platform/net/own-ports.ts';
import { makeSsrc } from '../../protocols/gb28181/ids.ts';
import type { MediaPorts } from '../../protocols/gb28181/media-ports.ts';
import { type Reception, receiveStream, type StreamOrder } from '../../protocols/gb28181/receiving.ts';
import { PortRange } from '../../protocols/rtp/ports.ts';
import { firstOf } from '../../signals/index.ts';
import type { Member, Roll } from './roll.ts';

export interface Network {
  serverId: string;
  media: MediaPorts;
  mayDial(host: string, port: number): boolean;
}

export function networkOf({ gbId, mediaPorts, mediaAddress, sipAddress }: Settings, ownPorts: OwnPorts): Network {
  const [firstPort = 0, lastPort = 0] = mediaPorts.split('-').map(Number);
  return {
    serverId: gbId,
    media: { ports: new PortRange(firstPort, lastPort), address: mediaAddress ?? sipAddress },
    mayDial: (host, port) => !ownPorts.includes(host, port),
  };
}

type Wanted = Omit<StreamOrder, 'mode' | 'ssrc' | 'media' | 'mayDial'>;
const mostRemembered = 64;

/** Opens streams from registered devices, and remembers how well each one arrived. */
export function createStreams(members: Roll, { serverId, media, mayDial }: Network) {
  const tallies = new WeakMap<Member, Map<string, () => Omit<GbState['reception'][number], 'gbId'>>>();
  const serials = new Set<number>();
  let serial = 0;

  function takeSsrc(isHistory: boolean, until: AbortSignal): string {
    do serial = (serial % 9999) + 1;
    while (serials.has(serial) && serials.size < 9999);
    const taken = serial;
    serials.add(taken);
    until.addEventListener('abort', () => serials.delete(taken));
    return makeSsrc(serverId, isHistory, taken);
  }

  function keepTally(member: Member, channelId: string, { receiver: { order }, ended }: Reception): void {
    const byChannel = tallies.get(member) ?? new Map();
    tallies.set(member, byChannel);
    const read = () => ({ received: order.received, lost: order.lost, isOpen: !ended.aborted });
    byChannel.delete(channelId);
    byChannel.set(channelId, read);
    if (byChannel.size > mostRemembered) byChannel.delete(byChannel.keys().next().value);
    // Only the figures are kept, and not the receiver's buffers.
    ended.addEventListener('abort', () => byChannel.get(channelId) === read && byChannel.set(channelId, fixed(read())));
  }

  return {
    takeSsrc,

    /** It ends when the signal aborts, or the device goes offline. */
    async open(gbId: string, wanted: Wanted, signal: AbortSignal): Promise<Reception> {
      signal.throwIfAborted();
      const member = members.present(gbId);
      const { peer, life } = member.visit;
      const over = firstOf(signal, life.signal);
      const ssrc = takeSsrc(wanted.kind !== 'Play', over.signal);
      const order = { ...wanted, ssrc, media, mayDial, mode: member.settings.streamMode };
      const reception = await receiveStream(peer, order, over.signal).catch((error: unknown) => {
        over.abort();
        throw error;
      });
      reception.ended.addEventListener('abort', () => over.abort());
      if (wanted.kind === 'Play') keepTally(member, wanted.channelId, reception);
      return reception;
    },

    receptionOf: (member: Member): GbState['reception'] =>
      [...(tallies.get(member) ?? [])].map(([gbId, read]) => ({ gbId, ...read() })),
  };
}

const fixed =
  <Value>(value: Value) =>
  () =>
    value;

export type Streams = ReturnType<typeof createStreams>;
