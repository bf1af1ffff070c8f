import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Updateable } from 'kysely';
import { operationNames } from '../../../contract/algorithm-model.ts';
import type { Phrase } from '../../../contract/language.ts';
import { algorithmCommands as commands, type Holdings } from '../../../contract/link-algorithms.ts';
import { hourMs } from '../../../contract/recordings.ts';
import type { Context } from '../../platform/context.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { AppError } from '../../platform/errors.ts';
import { within } from '../../signals/index.ts';
import { causeOf, type Link } from '../link/index.ts';
import { noteHoldings, reconcile } from './holdings.ts';
import type { Entry, Ledger, OperationRow } from './ledger.ts';
import type { Shelf } from './shelf.ts';
import { customConfigOf } from './store.ts';

/** Packages are large, and share the server's uplink with live video. One tenant's slow links must not take every place. */
const [mostAtOnce, mostForTenant] = [16, 4];
const longestMs = 2 * hourMs;
/** One that takes its workstation down each time must not be sent for ever. */
const mostAttempts = 5;

type Changes = Updateable<Tables['algorithmOperations']>;

async function change({ tx, touched }: Entry, id: number, from: OperationRow['result'], changes: Changes) {
  const update = tx.updateTable('algorithmOperations').set(changes).where('id', '=', id).where('result', '=', from);
  const row = await update.returningAll().executeTakeFirst();
  if (row) touched.push(row);
  return row;
}

/** Takes operations to workstations: to each one in the order that they were made, whenever it is there. */
export function createCourier({ db, log }: Context, link: Link, ledger: Ledger, shelf: Shelf) {
  const underWay = new Map<number, { tenantId: number; done: Promise<boolean> }>();
  const stopping = new AbortController();
  const { signal } = stopping;

  /** Gives nothing if the merchant may no longer use the algorithm. */
  async function send(deviceId: number, made: OperationRow, giveUp: AbortSignal): Promise<Holdings | undefined> {
    const { tenantId, appId, versionId, operate, appName, version } = made;
    const {
      packageId: id,
      bytes,
      sha256,
      ...grant
    } = await db
      .selectFrom('algorithmVersions as versions')
      .innerJoin('algorithms', 'algorithms.id', 'versions.appId')
      .leftJoin('algorithmGrants as grants', (join) =>
        join.on('grants.appId', '=', appId).on('grants.tenantId', '=', tenantId),
      )
      .select(['packageId', 'bytes', 'sha256', 'configJson', 'grants.createdAt'])
      .where('versions.id', '=', versionId)
      .executeTakeFirstOrThrow();
    const [zh, en] = operationNames[operate];
    const title: Phrase = [`${zh} ${appName} ${version}`, `${en} ${appName} ${version}`];
    const asked = { title, signal: giveUp };
    if (operate === 'uninstall') return link.order(deviceId, commands.remove, { id }, asked);
    if (grant.createdAt === null || link.visitOf(deviceId)?.tenantId !== tenantId) return undefined;
    const config = customConfigOf(grant);
    if (operate !== 'install') {
      const isEnabled = operate === 'configure' ? undefined : operate === 'enable';
      return link.order(deviceId, commands.set, { id, config, isEnabled }, asked);
    }
    return link.order(
      deviceId,
      commands.install,
      { id, config, bytes, sha256 },
      {
        ...asked,
        onPipe: (pipe) => pipeline(createReadStream(shelf.packageFile(sha256)), pipe.resume()),
      },
    );
  }

  async function deliver(deviceId: number, { id, attempts }: OperationRow): Promise<void> {
    const made = await ledger.write((entry) =>
      change(entry, id, 'waiting', { result: 'running', attempts: attempts + 1 }),
    );
    if (!made) return;
    const end = (entry: Entry, changes: Changes) => change(entry, id, 'running', { ...changes, finishedAt: entry.at });
    try {
      const holdings = await within(longestMs, signal, (giveUp) => send(deviceId, made, giveUp));
      await ledger.write(async (entry) => {
        if (holdings) await noteHoldings(entry, deviceId, holdings);
        await end(entry, holdings ? { result: 'succeeded' } : { result: 'cancelled', reason: 'withdrawn' });
      });
    } catch (error) {
      if (!(error instanceof AppError) && !signal.aborted) log.error({ err: error, id }, 'an operation failed');
      const isUnanswered = error instanceof AppError && ['deviceOffline', 'deviceSilent'].includes(error.errorName);
      await ledger.write((entry) => {
        if (signal.aborted || (isUnanswered && made.attempts < mostAttempts))
          return change(entry, id, 'running', { result: 'waiting' });
        if (isUnanswered) return end(entry, { result: 'failed', reason: 'noAnswer' });
        return end(entry, { result: 'failed', reason: 'refused', detailJson: JSON.stringify(causeOf(error)) });
      });
    }
  }

  const deliveries = () => [...underWay.values()].map(({ done }) => done);
  const hasRoom = (tenantId: number) =>
    underWay.size < mostAtOnce &&
    [...underWay.values()].filter((one) => one.tenantId === tenantId).length < mostForTenant;
  const open = () => db.selectFrom('algorithmOperations as made').where('finishedAt', 'is', null);

  /** Each online workstation's oldest open operation. One that is marked as running, and is not, was interrupted. */
  async function startDue(): Promise<void> {
    if (underWay.size >= mostAtOnce) return;
    const oldest = open()
      .select((row) => row.fn.min('id').as('id'))
      .groupBy('deviceId');
    const busy = new Set(underWay.keys());
    const due = await db
      .selectFrom('algorithmOperations as made')
      .leftJoin('devices', 'devices.id', 'made.deviceId')
      .selectAll('made')
      .select('devices.status')
      .where('made.id', 'in', oldest)
      .where((row) => row.or([row('devices.status', '=', 1), row('devices.id', 'is', null)]))
      .orderBy('made.id')
      .execute();
    for (const { status, ...made } of due) {
      const { id, result } = made;
      const deviceId = made.deviceId ?? 0;
      if (busy.has(deviceId)) continue;
      if (status === null)
        await ledger.write((entry) =>
          change(entry, id, result, { result: 'cancelled', reason: 'targetNotFound', finishedAt: entry.at }),
        );
      else if (result === 'running') await ledger.write((entry) => change(entry, id, result, { result: 'waiting' }));
      else if (hasRoom(made.tenantId) && link.visitOf(deviceId) && !signal.aborted) {
        const delivery = deliver(deviceId, made).catch((err: unknown) =>
          log.error({ err, id }, 'an operation was not logged'),
        );
        underWay.set(deviceId, { tenantId: made.tenantId, done: delivery.then(() => underWay.delete(deviceId)) });
      }
    }
  }

  return {
    /** Goes on for as long as operations end quickly. */
    async dispatch(ending: AbortSignal): Promise<void> {
      do await startDue();
      while (underWay.size > 0 && !ending.aborted && (await Promise.race([...deliveries(), sleep(200, false)])));
    },

    /** Asks a workstation what it has, and believes it. */
    async survey(deviceId: number, tenantId: number): Promise<Holdings> {
      const holdings = await link.ask(deviceId, commands.list, {}, { signal });
      await ledger.write((entry) => reconcile(entry, deviceId, holdings), [tenantId]);
      return holdings;
    },

    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all(deliveries());
    },
  };
}

export type Courier = ReturnType<typeof createCourier>;
