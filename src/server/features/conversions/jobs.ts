import { createWriteStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Updateable } from 'kysely';
import { type ConversionFault, conversionLimits } from '../../../contract/conversions.ts';
import { rewriteVideo, VideoError } from '../../media/video-file.ts';
import { repeat } from '../../platform/clock.ts';
import { bytesOfGigabytes } from '../../platform/config/settings.ts';
import type { Context } from '../../platform/context.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { AppError } from '../../platform/errors.ts';
import { firstOf } from '../../signals/index.ts';
import type { Objects } from '../objects/index.ts';
import { CannotCopy, recipeOf } from './recipe.ts';
import { keptMs, outputKeyOf, partsOf, type Row } from './store.ts';

function faultOf(error: unknown): ConversionFault {
  if (error instanceof VideoError) return error.fault;
  if (error instanceof CannotCopy) return 'cannotCopy';
  return error instanceof AppError ? 'storageDown' : 'engine';
}

/** Converts one file at a time. One that a restart cut short is begun again. */
export function createJobs({ db, log, now, provenNow }: Context, objects: Objects, ffmpeg: string) {
  const { store } = objects;

  /** False once it has been cancelled, deleted, or taken up by another run. */
  async function change({ id, run }: Row, changes: Updateable<Tables['conversions']>): Promise<boolean> {
    const own = db.updateTable('conversions').where((where) => where.and({ id, run, state: 'converting' }));
    return Boolean(await own.set(changes).returning('id').executeTakeFirst());
  }

  const convert = (row: Row, onProgress: (share: number) => void, signal: AbortSignal) =>
    objects.inScratchFolder(async (folder) => {
      const [from, to] = [join(folder, 'input'), join(folder, 'output')];
      if (row.bytes > (await objects.freeBytes())) throw new VideoError('noRoom');
      for (const { key, sizeBytes } of partsOf(row))
        await pipeline(
          await store.open(key, { start: 0, end: sizeBytes - 1 }),
          createWriteStream(from, { flags: 'a' }),
          { signal },
        );
      const mostBytes = Math.floor(
        Math.min(bytesOfGigabytes(conversionLimits.outputGigabytes), await objects.freeBytes()),
      );
      const durationMs = await rewriteVideo(
        ffmpeg,
        { from, to, mostBytes },
        (codec) => recipeOf(row, codec),
        onProgress,
        signal,
      );
      const { size: outputBytes } = await stat(to);
      await store.put(outputKeyOf(row), to, signal);
      return { durationMs, outputBytes };
    });

  async function removeInput(row: Row): Promise<void> {
    for (const { key } of partsOf(row)) await store.remove(key);
  }

  async function work(row: Row, stopping: AbortSignal): Promise<void> {
    const life = firstOf(stopping);
    let share = 0;
    const stopReporting = repeat('noting progress', 500, log, async () => {
      if (!(await change(row, { percent: Math.min(99, Math.floor(100 * share)) }))) life.abort();
    });
    const onProgress = (reached: number) => {
      share = reached;
    };
    try {
      const made = await convert(row, onProgress, life.signal).finally(stopReporting);
      if (await change(row, { ...made, state: 'done', percent: 100, expiresAt: now() + keptMs }))
        await removeInput(row);
      else await store.remove(outputKeyOf(row));
    } catch (err) {
      if (life.signal.aborted) return;
      log.warn({ err, conversionId: row.id }, 'a video could not be converted');
      await change(row, { state: 'failed', fault: faultOf(err) });
    } finally {
      life.abort();
    }
  }

  return {
    async runNext(stopping: AbortSignal): Promise<void> {
      const next = db
        .selectFrom('conversions')
        .select('id')
        .where('state', 'in', ['queued', 'converting'])
        .orderBy('id')
        .limit(1);
      if (!(await next.executeTakeFirst())) return;
      const row = await db
        .updateTable('conversions')
        .set((value) => ({ state: 'converting', run: value('run', '+', 1), expiresAt: now() + keptMs }))
        .where('id', 'in', next)
        .where('state', 'in', ['queued', 'converting'])
        .returningAll()
        .executeTakeFirst();
      if (row) await work(row, stopping);
    },

    async removeExpired(): Promise<void> {
      const expired = db.selectFrom('conversions').selectAll().where('expiresAt', '<=', provenNow());
      for (const row of await expired.where('state', 'not in', ['queued', 'converting']).execute()) {
        await removeInput(row);
        await store.remove(outputKeyOf(row));
        await db.deleteFrom('conversions').where('id', '=', row.id).execute();
      }
    },
  };
}
