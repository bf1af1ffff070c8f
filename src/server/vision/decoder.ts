import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pause } from '../platform/clock.ts';
import { messageOf } from '../platform/errors.ts';
import { createFrameReader, type Frame } from './frames.ts';

const silenceMs = 30_000;
const longestRetryMs = 10_000;

/** Asks ffmpeg for a few frames a second on its standard output, shrunk if they are large. A file's are evenly spaced. */
export function decodingArguments(fps: number, longestSide: number, isFile = false): string[] {
  const shrink = `min(1,${longestSide}/max(iw,ih))`;
  const filters = [
    // The fps filter would fill each gap in a camera's timestamps with copies.
    isFile ? `fps=${fps}:start_time=0:round=up` : `select='not(eq(floor(t*${fps}),floor(prev_selected_t*${fps})))'`,
    'setpts=N/TB',
    `scale='max(2,trunc(iw*${shrink}/2)*2)':'max(2,trunc(ih*${shrink}/2)*2)':flags=bilinear:out_range=tv`,
  ];
  const output = '-filter_threads 1 -fps_mode passthrough -pix_fmt yuv420p -threads 1 -f yuv4mpegpipe -';
  return ['-map', '0:v:0', '-vf', filters.join(), ...output.split(' ')];
}

export interface Decoding {
  ffmpeg: string;
  url: string;
  fps: number;
  longestSide: number;
  signal: AbortSignal;
  onChunk(): void;
  onFrame(frame: Frame): void;
  onEnd(cause: string): void;
}

/** It has no tether, which would be a Node process for each camera. It ends with the engine's process group. */
async function decodeOnce({ ffmpeg, url, fps, longestSide, signal, onChunk, onFrame }: Decoding): Promise<string> {
  const input = `-v error -nostdin -threads 1 -rtsp_transport tcp -allowed_media_types video -probesize 32 -timeout 10000000 -i`;
  const child = spawn(ffmpeg, [...input.split(' '), url, ...decodingArguments(fps, longestSide)], {
    stdio: ['ignore', 'pipe', 'pipe'],
    signal,
    killSignal: 'SIGKILL',
  }).on('error', () => {});
  if (!child.stdout) return 'too many files are open';
  const watchdog = setTimeout(() => child.kill('SIGKILL'), silenceMs);
  const take = createFrameReader((frame) => {
    watchdog.refresh();
    if (!signal.aborted) onFrame({ ...frame, at: Date.now() });
  });
  let cause = 'no more video came';
  child.stdout.on('data', take).on('data', onChunk);
  child.stderr.on('data', (text: Buffer) => {
    cause = text.toString().trim().split('\n').at(-1) ?? cause;
  });
  await once(child, 'close').finally(() => clearTimeout(watchdog));
  return cause;
}

/** Decodes a stream until the signal aborts, taking it up again whenever it ends. */
export async function keepDecoding(decoding: Decoding): Promise<void> {
  const { signal, onEnd } = decoding;
  for (let delayMs = 500; !signal.aborted; delayMs = Math.min(delayMs * 2, longestRetryMs)) {
    const startedAt = performance.now();
    const cause = await decodeOnce(decoding).catch(messageOf);
    if (!signal.aborted) onEnd(cause);
    if (performance.now() - startedAt > 2 * silenceMs) delayMs = 500;
    await pause(delayMs, signal);
  }
}
