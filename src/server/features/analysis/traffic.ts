import { sql } from 'kysely';
import { dayMs } from '../../../contract/recordings.ts';
import type { Context } from '../../platform/context.ts';
import type { Database } from '../../platform/database/schema.ts';
import { localHourAt, startOfLocalHour } from '../../platform/local-time.ts';
import type { Crossings } from '../../vision/index.ts';

export const listHours = (db: Database, ruleId: number, from: number, to: number) =>
  db
    .selectFrom('trafficCounts')
    .select(['hourAt as time', 'inward as in', 'outward as out'])
    .where('ruleId', '=', ruleId)
    .where('hourAt', '>=', from)
    .where('hourAt', '<', to)
    .orderBy('hourAt')
    .execute();

export async function countToday(db: Database, ruleId: number, timeZone: string, now: number): Promise<Crossings> {
  const midnight = startOfLocalHour(timeZone, Math.floor(localHourAt(timeZone, now) / 24) * 24);
  const hours = await listHours(db, ruleId, midnight, now + 1);
  return hours.reduce((sum, hour) => ({ in: sum.in + hour.in, out: sum.out + hour.out }), { in: 0, out: 0 });
}

type HourCount = Record<'ruleId' | 'hourAt' | 'inward' | 'outward', number>;

export async function addCounts(tx: Database, rows: HourCount[]): Promise<void> {
  for (const row of rows) {
    if (!(await tx.selectFrom('rules').select('id').where('id', '=', row.ruleId).executeTakeFirst())) continue;
    const sums = {
      inward: sql<number>`traffic_counts.inward + excluded.inward`,
      outward: sql<number>`traffic_counts.outward + excluded.outward`,
    };
    await tx
      .insertInto('trafficCounts')
      .values(row)
      .onConflict((conflict) => conflict.columns(['ruleId', 'hourAt']).doUpdateSet(sums))
      .execute();
  }
}

/** Sums crossings by rule and by the site's hour, and writes them together, so that a crowd is one wait for the disk. */
export function createTraffic({ db, provenNow }: Context, keptDays: number) {
  const unsaved = new Map<string, HourCount>();

  function hold({ ruleId, hourAt, inward, outward }: HourCount): void {
    const held = unsaved.get(`${ruleId}/${hourAt}`) ?? { inward: 0, outward: 0 };
    unsaved.set(`${ruleId}/${hourAt}`, {
      ruleId,
      hourAt,
      inward: held.inward + inward,
      outward: held.outward + outward,
    });
  }

  return {
    add(ruleId: number, timeZone: string, at: number, crossings: Crossings): void {
      const hourAt = startOfLocalHour(timeZone, localHourAt(timeZone, at));
      hold({ ruleId, hourAt, inward: crossings.in, outward: crossings.out });
    },

    async save(): Promise<void> {
      const rows = [...unsaved.values()];
      if (rows.length === 0) return;
      unsaved.clear();
      await db
        .transaction()
        .execute((tx) => addCounts(tx, rows))
        .catch((error: unknown) => {
          for (const row of rows) hold(row);
          throw error;
        });
    },

    async removeOld(): Promise<void> {
      await db
        .deleteFrom('trafficCounts')
        .where('hourAt', '<', provenNow() - keptDays * dayMs)
        .execute();
    },
  };
}
