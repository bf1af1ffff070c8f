import type { QualityName } from '../../../contract/device-model.ts';
import { linkCommands as commands } from '../../../contract/link-commands.ts';
import type { Span } from '../../../contract/recordings.ts';
import { onAbort } from '../../signals/index.ts';
import type { FoundRecordings, Replay, ReplayOrder } from '../abilities/recordings.ts';
import type { Speaker } from '../abilities/speaker.ts';
import type { LensVelocity, Preset, Velocity } from '../abilities/steering.ts';
import type { MediaFrame } from '../frames.ts';
import { createPsMuxer } from '../ps/muxer.ts';
import type { Handling, LinkDevice } from './device.ts';
import { LinkRefusal, unsupported } from './peer.ts';
import { endOf, type Pipe } from './pipe.ts';
import type { StreamGate } from './stream-gate.ts';

/** What a device can do on one channel. Each piece of work lasts until its signal aborts. */
export interface LinkedChannel {
  /** Starts at a keyframe. Gives the signal of the stream's own end, if it can end. */
  live(
    quality: QualityName,
    onFrame: (frame: MediaFrame) => void,
    signal: AbortSignal,
  ): Promise<AbortSignal | undefined>;
  snapshot?(): Promise<Buffer>;
  openSpeaker?(signal: AbortSignal): Promise<Speaker>;
  move?(velocity: Velocity): unknown;
  adjustLens?(velocity: LensVelocity): unknown;
  listPresets?(): Preset[] | Promise<Preset[]>;
  applyPreset?(action: 'set' | 'goTo' | 'remove', preset: Preset): unknown;
  searchRecordings?(period: Span): Promise<FoundRecordings['list']>;
  playRecording?(order: ReplayOrder, signal: AbortSignal): Promise<Replay>;
}

/** Past this, live pictures are dropped up to the next keyframe, and a replay, which may drop none, is broken off. */
const mostUnsentBytes = { live: 2 * 1024 * 1024, replay: 64 * 1024 * 1024 };

/** Opens the command's pipe, and closes it again if the work cannot start. */
async function withPipe({ openPipe }: Handling, work: (pipe: Pipe, ended: AbortSignal) => Promise<unknown>) {
  const pipe = await openPipe();
  await work(pipe, endOf(pipe)).catch((error: unknown) => {
    pipe.destroy();
    throw error;
  });
}

function closeWith(pipe: Pipe, ended: AbortSignal | undefined): void {
  const close = () => (ended?.reason === 'finished' ? pipe.end() : pipe.destroy());
  if (ended?.aborted) close();
  else onAbort(ended, close, endOf(pipe));
}

/** Answers the commands for video, sound, steering and recordings. */
export function serveChannels(device: LinkDevice, find: (ref: string) => LinkedChannel | undefined, gate: StreamGate) {
  const replays = new Map<string, Replay>();

  function able<Name extends keyof LinkedChannel>(ref: string, name: Name) {
    const channel = find(ref);
    if (!channel) throw new LinkRefusal([`没有通道 ${ref}`, `There is no channel ${ref}`]);
    if (!channel[name]) throw unsupported(name);
    return channel as LinkedChannel & Required<Pick<LinkedChannel, Name>>;
  }

  device.handle(commands.live, ({ channel, quality }, handling) => {
    const source = able(channel, 'live');
    gate.assertAllows(channel);
    return withPipe(handling, async (pipe, ended) => {
      const mux = createPsMuxer();
      let isBehind = false;
      function send(frame: MediaFrame): void {
        if (!gate.allows(channel)) return void pipe.destroy();
        const isFull = pipe.writableLength > mostUnsentBytes.live;
        if (isFull || (frame.kind === 'video' && frame.isKeyframe)) isBehind = isFull;
        if (!isBehind && pipe.writable) pipe.write(mux(frame));
      }
      closeWith(pipe.resume(), await source.live(quality, send, ended));
    });
  });

  device.handle(commands.snapshot, async ({ channel }, { openPipe }) => {
    const jpeg = await able(channel, 'snapshot').snapshot();
    (await openPipe()).resume().end(jpeg);
  });

  device.handle(commands.talk, ({ channel }, handling) => {
    const source = able(channel, 'openSpeaker');
    return withPipe(handling, async (pipe, ended) => {
      const speaker = await source.openSpeaker(ended);
      closeWith(pipe, speaker.ended);
      pipe.on('data', (bytes: Buffer) =>
        speaker.play(Int16Array.from({ length: bytes.length >> 1 }, (_, index) => bytes.readInt16LE(2 * index))),
      );
    });
  });

  device.handle(commands.move, async ({ channel, ...velocity }) => void (await able(channel, 'move').move(velocity)));
  device.handle(commands.adjustLens, async ({ channel, ...velocity }) => {
    await able(channel, 'adjustLens').adjustLens(velocity);
  });
  device.handle(commands.listPresets, async ({ channel }) => ({
    list: await able(channel, 'listPresets').listPresets(),
  }));
  device.handle(commands.applyPreset, async ({ channel, action, ...preset }) => {
    await able(channel, 'applyPreset').applyPreset(action, preset);
  });

  device.handle(commands.searchRecordings, async ({ channel, ...period }) => ({
    list: await able(channel, 'searchRecordings').searchRecordings(period),
  }));
  device.handle(commands.playRecording, ({ channel, replayId, ...order }, handling) => {
    const source = able(channel, 'playRecording');
    return withPipe(handling, async (pipe, ended) => {
      const mux = createPsMuxer();
      function onFrame(frame: MediaFrame): void {
        if (pipe.writableLength > mostUnsentBytes.replay) pipe.destroy();
        else if (pipe.writable) pipe.write(mux(frame));
      }
      const replay = await source.playRecording({ ...order, onFrame }, ended);
      if (!ended.aborted) replays.set(replayId, replay);
      ended.addEventListener('abort', () => replays.delete(replayId));
      closeWith(pipe.resume(), replay.ended);
    });
  });
  device.handle(commands.controlReplay, async ({ replayId, command }) => {
    const replay = replays.get(replayId);
    if (!replay) throw new LinkRefusal(['回放已结束', 'The playback has ended']);
    await replay.control(command);
  });
}
