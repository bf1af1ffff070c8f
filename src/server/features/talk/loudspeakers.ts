import { once } from 'node:events';
import { everything, type Scope } from '../../platform/auth/scope.ts';
import type { Context } from '../../platform/context.ts';
import { AppError } from '../../platform/errors.ts';
import type { Speaker } from '../../protocols/abilities/speaker.ts';
import { CameraFault } from '../../protocols/driver.ts';
import { firstOf, onAbort } from '../../signals/index.ts';
import { type Devices, type Driven, readConnections, sourceOf } from '../devices/index.ts';
import { speakerOf } from './speakers.ts';

const openWaitMs = 12_000;
/** A lower rank takes a loudspeaker from a higher one. None is lower than a person's voice. */
export const voiceRank = 0;

/** Another has the loudspeaker, or has just taken it. */
export class SpeakerTaken extends AppError {
  constructor(readonly byRank: number) {
    super('speakerBusy');
  }
}

/** The way to the loudspeaker that plays what is said to a channel. */
export interface Line {
  key: string;
  /** The device that was spoken to, and the one that plays. */
  deviceIds: number[];
  driven: Driven;
}

interface Claim {
  rank: number;
  signal: AbortSignal;
  /** Until it aborts, the claim waits for its turn behind anything but a voice. */
  patience?: AbortSignal;
}

interface Holder extends Pick<Line, 'deviceIds'> {
  rank: number;
  giveUp: AbortController;
  released: AbortSignal;
}

/** A recorder's channels may share one output. */
const outputOf = ({ notes, channelRef }: Driven['source']) => notes.voiceOutput ?? channelRef;
export const speakerKey = ({ deviceId, output }: { deviceId: number; output: string }) => `${deviceId} ${output}`;

const whenAborted = async (signal: AbortSignal) => void (signal.aborted || (await once(signal, 'abort')));

/** Opens devices' loudspeakers, each for one user at a time. */
export function createLoudspeakers(context: Context, { drive }: Devices) {
  const { db, events } = context;
  const holders = new Map<string, Holder>();
  events.on('deviceInvalidated', (deviceId) => {
    for (const { deviceIds, giveUp } of holders.values()) if (deviceIds.includes(deviceId)) giveUp.abort();
  });

  async function open(
    { driver, source, run }: Driven,
    giveUp: AbortController,
    use: (speaker: Speaker, over: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const late = setTimeout(() => giveUp.abort(), openWaitMs);
    await run(
      async (reach) => {
        const speaker = await driver.openSpeaker?.(source, reach);
        clearTimeout(late);
        if (!speaker) throw new AppError('deviceUnable');
        const over = firstOf(speaker.ended, reach.signal).signal;
        if (!over.aborted) await Promise.race([use(speaker, over), whenAborted(over)]);
        if (over.aborted) throw new CameraFault('hungUp');
      },
      { timeoutMs: Number.POSITIVE_INFINITY, signal: giveUp.signal },
    ).finally(() => clearTimeout(late));
  }

  return {
    /** Which loudspeaker a channel is heard through, whether or not it is online. */
    async identify(channelId: number) {
      const [stored] = await readConnections(context, everything, { channelId: await speakerOf(db, channelId) });
      if (!stored) throw new AppError('deviceNotFound');
      return { deviceId: stored.deviceId, output: outputOf(sourceOf(stored.connection, 'main')) };
    },

    async lineTo(scope: Scope, channelId: number): Promise<Line> {
      // Whoever may see a camera may speak through the loudspeaker that was bound to it.
      const { tenantId, id: seenId } = (await drive(scope, { channelId }, 'talk')).device;
      const driven = await drive({ tenantId, areaIds: null }, { channelId: await speakerOf(db, channelId) }, 'talk');
      const deviceId = driven.device.id;
      return { key: speakerKey({ deviceId, output: outputOf(driven.source) }), deviceIds: [seenId, deviceId], driven };
    },

    /** Keeps the loudspeaker open until `use` is done. It fails if the device hangs up or the loudspeaker is taken. */
    async hold({ key, deviceIds, driven }: Line, { rank, signal, patience }: Claim, use: Parameters<typeof open>[2]) {
      let before = holders.get(key);
      for (; before && before.rank <= rank; before = holders.get(key)) {
        signal.throwIfAborted();
        if (before.rank === voiceRank || !patience || patience.aborted) throw new SpeakerTaken(before.rank);
        await whenAborted(firstOf(before.released, patience, signal).signal);
      }
      signal.throwIfAborted();
      const [giveUp, release] = [new AbortController(), new AbortController()];
      const holder = { rank, deviceIds, giveUp, released: release.signal };
      // Before the other lets go, so that nothing that was waiting slips in between.
      holders.set(key, holder);
      onAbort(signal, () => giveUp.abort(), release.signal);
      try {
        before?.giveUp.abort(new SpeakerTaken(rank));
        if (before) await whenAborted(before.released);
        await open(driven, giveUp, use);
      } catch (error) {
        throw giveUp.signal.reason instanceof SpeakerTaken ? giveUp.signal.reason : error;
      } finally {
        if (holders.get(key) === holder) holders.delete(key);
        release.abort();
      }
    },
  };
}

export type Loudspeakers = ReturnType<typeof createLoudspeakers>;
