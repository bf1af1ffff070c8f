import { setTimeout as sleep } from 'node:timers/promises';
import { onAbort } from '../signals/index.ts';
import type { Replay, ReplayOrder } from './abilities/recordings.ts';
import type { MediaFrame } from './frames.ts';

/** Frames from the keyframe at or before a time, stamped in epoch milliseconds. */
export type ReadFootage = (fromMs: number, signal: AbortSignal) => AsyncIterable<MediaFrame> | Iterable<MediaFrame>;

/** A gap in the footage is skipped rather than waited out. */
const longestWaitMs = 1000;
const pausedPollMs = 50;

/** Plays stored footage at its own pace, as a recorder does. */
export function playPaced(read: ReadFootage, order: ReplayOrder & { speed: number }, signal: AbortSignal): Replay {
  const life = new AbortController();
  let { speed } = order;
  let isPaused = false;
  let leg = new AbortController();

  async function play(fromMs: number, { signal: stopped }: AbortController): Promise<void> {
    let dueAtMs: number | undefined;
    let lastMs: number | undefined;
    for await (const frame of read(fromMs, stopped)) {
      if (frame.timestampMs >= order.to) break;
      if (frame.kind === 'video') {
        const timeMs = frame.decodeMs ?? frame.timestampMs;
        const gapMs = Math.min(Math.max(timeMs - (lastMs ?? timeMs), 0), longestWaitMs);
        // After a stall it goes on from there, since a burst would overflow the receiver.
        dueAtMs = Math.max((dueAtMs ?? 0) + gapMs / speed, performance.now() - 100);
        lastMs = timeMs;
        await sleep(Math.max(0, dueAtMs - performance.now()), undefined, { signal: stopped });
      }
      while (isPaused) await sleep(pausedPollMs, undefined, { signal: stopped });
      stopped.throwIfAborted();
      order.onFrame(frame);
    }
    if (!stopped.aborted) life.abort('finished');
  }

  function playFrom(fromMs: number): void {
    leg.abort();
    if (life.signal.aborted) return;
    const own = new AbortController();
    leg = own;
    play(fromMs, own).catch((error: unknown) => own.signal.aborted || life.abort(error));
  }

  life.signal.addEventListener('abort', () => leg.abort());
  onAbort(signal, () => life.abort(signal.reason), life.signal);
  if (signal.aborted) life.abort(signal.reason);
  playFrom(order.from);
  return {
    ended: life.signal,
    async control(command) {
      isPaused = command.action === 'pause';
      if (command.action === 'speed') speed = command.speed;
      if (command.action === 'seek') playFrom(order.from + command.offsetMs);
    },
  };
}
