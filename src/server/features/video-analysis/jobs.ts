import { open } from 'node:fs/promises';
import { type CaptureType, captureTypeCodes, captureTypes } from '../../../contract/capture-traits.ts';
import { busyVideoStates, templateFields } from '../../../contract/video-analysis.ts';
import { VideoError } from '../../media/video-file.ts';
import { everything } from '../../platform/auth/scope.ts';
import type { Context } from '../../platform/context.ts';
import { AppError } from '../../platform/errors.ts';
import { firstOf } from '../../signals/index.ts';
import { analyseFile, labelsFor } from '../../vision/index.ts';
import type { Captures } from '../captures/index.ts';
import type { Objects } from '../objects/index.ts';
import { convert } from './convert.ts';
import { type Shelf, type VideoRow, videosIn } from './store.ts';

const usual = templateFields.parse({ name: '-', captureTypes: captureTypeCodes });

/** Analyses one video at a time. All that matters is in the database, so a restart takes it up near where it was. */
export function createJobs(
  { db, log }: Context,
  shelf: Shelf,
  { captures, objects }: { captures: Captures; objects: Objects },
  ffmpeg: string,
) {
  let running: { id: number; share: number; cancel: AbortController; done: Promise<void> } | undefined;
  let lastTenantId = 0;

  async function prepare(video: VideoRow, signal: AbortSignal): Promise<void> {
    await shelf.change(video, { state: 'preparing' });
    const file = shelf.fileOf(video.id, 'mp4');
    const durationMs = await convert(
      ffmpeg,
      { from: shelf.fileOf(video.id, 'sent'), to: file, mostBytes: Math.floor(await objects.freeBytes()) },
      (share) => Object.assign(running ?? {}, { share }),
      signal,
    ).catch(async (error: unknown) => {
      await shelf.removeFile(video.id, 'mp4');
      throw error;
    });
    const handle = await open(file, 'r+');
    await handle.sync().finally(() => handle.close());
    await shelf.change(video, { durationMs });
  }

  async function analyse(video: VideoRow, signal: AbortSignal): Promise<void> {
    const { id, tenantId, areaId, name: placeName, startAt, resumeMs: fromMs } = video;
    const template = await db
      .selectFrom('analysisTemplates')
      .selectAll()
      .where('id', '=', video.templateId ?? 0)
      .executeTakeFirst();
    const types: CaptureType[] = template ? JSON.parse(template.typesJson) : usual.captureTypes;
    const { fps, leastScore } = template ?? usual;
    await shelf.removeFile(id, 'sent');
    await shelf.change(video, { state: 'analysing' });
    // What was found after that moment will be found again.
    await captures.erase(db.selectFrom('captures').where('videoId', '=', id).where('offsetMs', '>=', fromMs));

    const job = {
      ffmpeg,
      fromMs,
      fps,
      leastScore,
      file: shelf.fileOf(id, 'mp4'),
      labels: labelsFor(types),
      options: captures.runtime,
    };
    await analyseFile(
      job,
      async ({ shots, doneMs, resumeMs }) => {
        for (const shot of shots) {
          const origin = { tenantId, areaId, placeName, simulated: 0, videoId: id, offsetMs: shot.at } as const;
          const wantsFace = shot.type === captureTypes.body && types.includes(captureTypes.face);
          await captures.intake.takeIn({ ...shot, origin, wantsFace, source: 'file', at: startAt + shot.at });
        }
        await shelf.change(video, { doneMs: Math.round(doneMs), resumeMs: Math.round(resumeMs) });
      },
      signal,
    );
  }

  async function work(video: VideoRow, signal: AbortSignal): Promise<void> {
    try {
      if (video.durationMs === null) await prepare(video, signal);
      await analyse(video, signal);
      await shelf.change(video, { state: 'done' });
    } catch (err) {
      if (signal.aborted) return;
      log.warn({ err, videoId: video.id }, 'a video could not be analysed');
      const isFull = err instanceof AppError && err.errorName === 'storageDown';
      await shelf.change(video, {
        state: 'failed',
        fault: err instanceof VideoError ? err.fault : isFull ? 'noRoom' : 'engine',
      });
    }
  }

  return {
    shareOf: (id: number) => (running?.id === id ? running.share : 0),

    async runNext(stopping: AbortSignal): Promise<void> {
      const due = await videosIn(db, everything)
        .where('state', 'in', busyVideoStates)
        .orderBy('videos.id')
        .limit(1000)
        .execute();
      // Tenants take turns.
      const video =
        due.find(({ state }) => state !== 'queued') ?? due.find(({ tenantId }) => tenantId !== lastTenantId) ?? due[0];
      if (!video) return;
      const cancel = firstOf(stopping);
      lastTenantId = video.tenantId;
      running = { id: video.id, share: 0, cancel, done: work(video, cancel.signal) };
      await running.done.finally(() => {
        cancel.abort();
        running = undefined;
      });
    },

    /** Before, so that it is not taken up meanwhile, and after, since its job may have written a state of its own. */
    async halt(video: VideoRow): Promise<void> {
      const halted = { state: 'cancelled' } as const;
      await shelf.change(video, halted);
      if (running?.id !== video.id) return;
      running.cancel.abort();
      await running.done;
      await shelf.change(video, halted);
    },
  };
}

export type Jobs = ReturnType<typeof createJobs>;
