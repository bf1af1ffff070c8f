import type { QualityName } from '../../../contract/device-model.ts';
import type { Target } from '../../../contract/forwards.ts';
import { runFfmpeg, words } from '../../media/ffmpeg.ts';
import type { Media } from '../../media/media.ts';
import { pause } from '../../platform/clock.ts';
import { firstOf } from '../../signals/index.ts';
import { type SourceOf, sourceFaultOf } from '../streams/index.ts';
import type { Gate } from '../webhooks/index.ts';
import { clear, ForwardError } from './outlet.ts';
import { openSrtOutlet } from './srt-outlet.ts';
import { openTcpOutlet } from './tcp-outlet.ts';

export interface AttemptParts {
  media: Media;
  gate: Gate;
  sourceOf: SourceOf;
  findSrt(): string | undefined;
}

export interface Order {
  channelId: number;
  quality: QualityName;
  hasAudio: boolean;
  target: Target;
}

const stallMs = 20_000;
const clearanceGapMs = 10_000;

/** Forwards until something fails, and throws why. `onSent` gets the count of bytes each second that video flows. */
export async function attempt(parts: AttemptParts, order: Order, onSent: (bytes: number) => void, signal: AbortSignal) {
  const { media, gate, sourceOf } = parts;
  const { channelId, quality, target } = order;
  const life = firstOf(signal);

  async function mayGoOn() {
    const clearance = await clear(gate, target);
    if ('failure' in clearance) throw new ForwardError(clearance.failure);
    return clearance.addresses;
  }
  /** Taking a target off the allow list, or disabling a merchant, ends what is running too. */
  async function recheck(): Promise<void> {
    for (await pause(clearanceGapMs, life.signal); !life.signal.aborted; await pause(clearanceGapMs, life.signal)) {
      // Video that flows counts for more than a probe that failed.
      if ((await sourceOf(channelId, quality).catch(sourceFaultOf)) === 'merchantOff')
        throw new ForwardError('merchantOff');
      const clearance = await clear(gate, target);
      if ('failure' in clearance && clearance.failure !== 'unknownHost') throw new ForwardError(clearance.failure);
    }
  }

  const addresses = await mayGoOn();
  const srt = target.protocol === 'srt' && parts.findSrt();
  if (srt === undefined) throw new ForwardError('noSrt');
  const { pull, release } = media.leases.acquire(await sourceOf(channelId, quality), 'forward');
  let watchdog: NodeJS.Timeout | undefined;
  try {
    const { client, state } = await pull.whenReady(life.signal);
    if (!state.tracks.some((track) => /^H26[45]$/.test(track))) throw new ForwardError('codec');
    const outlet = await (srt
      ? openSrtOutlet(srt, target, addresses, life)
      : openTcpOutlet(target, addresses, life.signal));
    watchdog = setTimeout(() => life.abort(new ForwardError(outlet.fault ?? 'stalled')), stallMs);
    recheck().catch((error: unknown) => life.abort(error));

    let [reachedMicros, reports] = [0, 0];
    function onOutput(chunk: Buffer): void {
      const figure = (name: string) => Number(new RegExp(`^${name}=(\\d+)$`, 'm').exec(String(chunk))?.[1] ?? 0);
      if (figure('out_time_us') <= reachedMicros || chunk.includes('progress=end')) return;
      reachedMicros = figure('out_time_us');
      watchdog?.refresh();
      // Some targets take the first packets before they turn a stream down.
      if (++reports > 1) onSent(outlet.sentBytes?.() ?? figure('total_size'));
    }
    const sound = state.tracks.includes('MPEG-4 Audio') ? 'copy' : 'aac -ar 44100 -b:a 48k';
    const command = [
      ...words('-progress pipe:1 -stats_period 1 -analyzeduration 1000000 -rtsp_transport tcp -i'),
      client.rtspUrl(pull.path),
      ...words(`-map 0:v:0 -c:v copy${order.hasAudio ? ` -map 0:a:0? -c:a ${sound}` : ''}`),
      ...outlet.output,
    ];
    // Its complaints quote the stream key, so the cause is worked out from what else is known.
    await runFfmpeg(media.ffmpeg, command, { signal: life.signal, onOutput }).catch(() => {});
    life.signal.throwIfAborted();
    if (outlet.fault) throw new ForwardError(outlet.fault);
    if (pull.isBarred()) throw new ForwardError('stopped');
    const after = await client.readPath(pull.path).catch(() => Promise.reject(new ForwardError('engineDown')));
    throw new ForwardError(after?.ready ? (reports > 1 ? 'hungUp' : 'refused') : 'noSignal');
  } finally {
    clearTimeout(watchdog);
    life.abort();
    release();
  }
}
