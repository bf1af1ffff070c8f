import PQueue from 'p-queue';
import { channelIdOf } from '../../media/leases.ts';
import type { Context } from '../../platform/context.ts';
import type { NodeParts } from './describe.ts';

/**
 * Makes the function that brings this node in line with the stops in the database, and says how many viewers of
 * a channel it cut off. Those who come back are refused at admission, by any node.
 */
export function createStopper({ db, now }: Context, { media: { leases }, live }: NodeParts) {
  const turns = new PQueue({ concurrency: 1 });
  let barred = new Set<number | undefined>();
  /** By channel. The regular round may cut them off just before the call that asks for their number. */
  const uncounted = new Map<number | undefined, number>();
  leases.isBarred = (key) => barred.has(channelIdOf(key));

  return ({ channelId }: { channelId?: number }) =>
    turns.add(async () => {
      const stops = await db
        .selectFrom('streamStops')
        .select(['channelId', 'total'])
        .where('untilAt', '>', now())
        .execute();
      const stopped = new Set<number | undefined>(stops.map((stop) => stop.channelId));
      for (const id of uncounted.keys()) if (!stopped.has(id)) uncounted.delete(id);
      for (const [seat, { spec }] of [...live.seats]) {
        const id = channelIdOf(spec.key);
        if (!stopped.has(id) || seat.signal.aborted) continue;
        seat.abort('streamStopped');
        uncounted.set(id, (uncounted.get(id) ?? 0) + 1);
      }

      const before = barred;
      barred = new Set(stops.flatMap((stop) => (stop.total ? stop.channelId : [])));
      for (const pull of leases.list()) {
        const wasBarred = before.has(channelIdOf(pull.spec.key));
        // Either way its holders take it up anew, as they do when a device is edited.
        if (pull.isBarred() !== wasBarred) leases.end(pull);
      }
      const viewersCutOff = uncounted.get(channelId) ?? 0;
      uncounted.delete(channelId);
      return { viewersCutOff };
    });
}
