import { runFfmpeg, words } from '../../media/ffmpeg.ts';
import type { StreamSpec } from '../../media/leases.ts';
import type { Media } from '../../media/media.ts';
import { firstOf } from '../../signals/index.ts';
import { createInspection, type Inspected, inspectionArguments } from '../../vision/index.ts';
import { SourceError } from '../streams/index.ts';

/** The longest look, and a long wait for a keyframe. */
const timeoutMs = 60_000;
const input = words('-threads 1 -rtsp_transport tcp -allowed_media_types video -probesize 32 -timeout 10000000 -i');

/** Pulls a stream for as long as it takes to judge its picture. */
export async function look(
  { leases, ffmpeg }: Media,
  spec: StreamSpec,
  [params, usual]: [Parameters<typeof createInspection>[0], Uint8Array | undefined],
  signal: AbortSignal,
): Promise<Inspected> {
  const { pull, release } = leases.acquire(spec, 'check');
  const enough = firstOf(signal);
  let verdict: Inspected | undefined;
  const onOutput = createInspection(params, usual, (found) => {
    verdict = found;
    enough.abort();
  });
  try {
    const { client } = await pull.whenReady(signal);
    const command = [...input, client.rtspUrl(pull.path), ...inspectionArguments];
    const failure = await runFfmpeg(ffmpeg, command, { signal: enough.signal, timeoutMs, onOutput }).catch(
      (error: unknown) => error,
    );
    if (verdict) return verdict;
    if (pull.isBarred()) throw new SourceError('stopped');
    const path = await client.readPath(pull.path).catch(() => Promise.reject(new SourceError('engineDown')));
    // Only a camera that has stopped sending is to blame. The rest may be this machine's fault.
    if (path && !path.ready) throw new SourceError('noSignal');
    throw failure instanceof Error ? failure : new Error('the stream ended before a verdict');
  } finally {
    enough.abort();
    release();
  }
}
