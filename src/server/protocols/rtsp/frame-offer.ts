import { onAbort } from '../../signals/index.ts';
import { bytesOf, type MediaFrame } from '../frames.ts';
import type { OfferedStream } from './server.ts';
import { createTrackSender, sdpOf, type Track, trackOf } from './tracks.ts';

/** How long after the first picture the sound that was promised may take. */
const soundWaitMs = 500;
/** The engine's readers join just after it starts to pull, and would miss a keyframe that was sent at once. */
const readersJoinMs = 150;
const mostHeldBytes = 16 * 1024 * 1024;

/**
 * Turns frames that are already on their way into an RTSP stream. Its tracks are not known until they have been seen,
 * so the frames from the first keyframe on are held until it is played.
 */
export function offerFrames(expectsSound: () => boolean, signal: AbortSignal) {
  const life = new AbortController();
  onAbort(signal, () => life.abort(signal.reason), life.signal);
  let [picture, sound]: (Track | undefined)[] = [];
  let held: MediaFrame[] = [];
  let heldBytes = 0;
  let isOffered = false;
  let sendFrame: ((frame: MediaFrame) => void) | undefined;
  let resolve = (_: OfferedStream) => {};
  const offered = new Promise<OfferedStream>((resolveOffer, reject) => {
    resolve = resolveOffer;
    life.signal.addEventListener('abort', () => reject(life.signal.reason));
  });
  offered.catch(() => {});
  if (signal.aborted) life.abort(signal.reason);

  function offer(): void {
    if (isOffered || !picture) return;
    isOffered = true;
    const tracks = sound ? [picture, sound] : [picture];
    resolve({
      sdp: sdpOf('Relay', tracks),
      ended: life.signal,
      play(send) {
        const timer = setTimeout(() => {
          sendFrame = createTrackSender(tracks, send);
          for (const frame of held.splice(0)) sendFrame(frame);
        }, readersJoinMs);
        return () => {
          clearTimeout(timer);
          life.abort();
        };
      },
    });
  }

  return {
    offered,
    ended: life.signal,
    end: (reason?: unknown) => life.abort(reason),

    push(frame: MediaFrame) {
      if (life.signal.aborted) return;
      // A new codec needs a new description, which the engine asks for when we hang up.
      if (frame.kind === 'video' && picture && picture.codec !== frame.codec) return life.abort();
      if (sendFrame) return sendFrame(frame);
      if (frame.kind === 'audio') sound ??= trackOf(frame);
      else if (!picture && frame.isKeyframe) {
        picture = trackOf(frame);
        setTimeout(offer, soundWaitMs).unref();
      }
      if (!picture) return;
      held.push(frame);
      heldBytes += bytesOf(frame);
      if (heldBytes > mostHeldBytes) [held, heldBytes] = [[], 0];
      if (sound || !expectsSound()) offer();
    },
  };
}

export type FrameOffer = ReturnType<typeof offerFrames>;
