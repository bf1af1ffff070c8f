import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';
import type { Span } from '../../../contract/recordings.ts';
import { AppError } from '../../platform/errors.ts';
import type { AudioCodec, MediaFrame, VideoCodec } from '../../protocols/frames.ts';
import { createPsMuxer } from '../../protocols/ps/muxer.ts';
import { Restamper } from '../../protocols/restamper.ts';
import { firstOf } from '../../signals/index.ts';
import { type Driven, deviceFailure } from '../devices/index.ts';
import { nearEndMs, playFromDevice } from './replay.ts';

const mostUnwrittenBytes = 256 * 1024 * 1024;

/** Copies a period from a device's disk into a file, as a program stream. Gives its codecs. */
export async function fetchFromDevice(
  driven: Driven,
  period: Span,
  file: string,
  { signal, onProgress }: { signal: AbortSignal; onProgress(playedMs: number): void },
) {
  signal.throwIfAborted();
  const over = firstOf(signal);
  const output = createWriteStream(file).on('error', (error) => over.abort(error));
  const [restamper, mux] = [new Restamper(), createPsMuxer()];
  const codecs: { videoCodec?: VideoCodec; audioCodec?: AudioCodec } = {};
  let quiet: NodeJS.Timeout | undefined;

  function onFrame(frame: MediaFrame): void {
    const restamped = !over.signal.aborted && restamper.restamp(frame);
    if (!restamped) return;
    if (frame.kind === 'video') codecs.videoCodec = frame.codec;
    else codecs.audioCodec = frame.codec;
    output.write(mux(restamped));
    onProgress(restamper.playedMs);
    const leftMs = period.to - period.from - restamper.playedMs;
    if (output.writableLength > mostUnwrittenBytes) over.abort(new AppError('storageDown'));
    else if (leftMs <= -nearEndMs) over.abort('finished');
    else if (leftMs <= nearEndMs) quiet = quiet?.refresh() ?? setTimeout(() => over.abort('finished'), nearEndMs);
  }

  try {
    const { ended } = await playFromDevice(driven, { ...period, isDownload: true, onFrame }, over.signal);
    if (!ended.aborted) await once(ended, 'abort');
    const reason: unknown = over.signal.aborted ? over.signal.reason : ended.reason;
    if (over.signal.aborted && reason !== 'finished') throw reason;
    if (reason !== 'finished' && !quiet) throw deviceFailure(reason);
    if (!codecs.videoCodec) throw new AppError('noFootage');
    return codecs;
  } finally {
    clearTimeout(quiet);
    over.abort();
    await finished(output.end());
  }
}
