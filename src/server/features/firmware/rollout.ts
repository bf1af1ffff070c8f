import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Selectable, Updateable } from 'kysely';
import { firmwareStates, installFirmware, type TargetState } from '../../../contract/firmware-model.ts';
import type { Phrase } from '../../../contract/language.ts';
import { dayMs, hourMs, minuteMs } from '../../../contract/recordings.ts';
import { everything } from '../../platform/auth/scope.ts';
import type { Context } from '../../platform/context.ts';
import type { Tables } from '../../platform/database/schema.ts';
import { AppError } from '../../platform/errors.ts';
import { firstOf, within } from '../../signals/index.ts';
import { causeOf, type Link, type Visit } from '../link/index.ts';
import { countTargets, targetsIn, underWay } from './upgrades.ts';

type UpgradeRow = Selectable<Tables['upgrades']>;
type Key = { upgradeId: number; deviceId: number };

/** Images share the server's uplink with live video. */
const mostSentAtOnce = 8;
const mostAttempts = 3;
const [longestSendMs, restartMs, offlineMs] = [2 * hourMs, 10 * minuteMs, 7 * dayMs];

const causes = {
  unable: ['该设备不支持远程升级', 'The device takes no upgrades'],
  gone: ['重启后 10 分钟内没有以新版本上线', 'It was not back with the new version within 10 minutes'],
  offline: ['7 天内一直不在线', 'It stayed offline for 7 days'],
  otherVersion: (version: string | null): Phrase => [
    `重启后的版本是 ${version}`,
    `It came back with version ${version}`,
  ],
} as const;

/** Takes upgrades through their stages. All that matters is in the database, so a restart only repeats a transfer. */
export function createRollout(
  { db, now, provenNow, log, events }: Context,
  link: Link,
  fileOf: (firmwareId: number) => string,
) {
  const transfers = new Map<number, { percent: number; done: Promise<unknown>; cancel: AbortController }>();
  /** The connection that each image went over. Another one shows that the device has restarted. */
  const sentOver = new Map<number, Visit>();
  const changedTenants = new Set<number | null>();
  const stopping = new AbortController();
  /** No device could come back while the server was down. */
  const startedAt = now();

  async function move(
    key: Key & { tenantId: number },
    from: TargetState,
    changes: Updateable<Tables['upgradeTargets']>,
  ) {
    const { upgradeId, deviceId, tenantId } = key;
    const update = db.updateTable('upgradeTargets').set({ ...changes, changedAt: now() });
    changedTenants.add(tenantId);
    return update
      .where((row) => row.and({ upgradeId, deviceId, state: from }))
      .returning('deviceId')
      .executeTakeFirst();
  }
  const failure = (cause: Phrase) => ({ state: 'failed', causeJson: JSON.stringify(cause) }) as const;

  const targets = () =>
    targetsIn(db, everything)
      .innerJoin('upgrades', 'upgrades.id', 'upgradeId')
      .selectAll('targets')
      .select([
        'devices.tenantId',
        'devices.firmware',
        'devices.status',
        'upgrades.version',
        'upgrades.state as upgradeState',
      ]);
  type Target = Awaited<ReturnType<ReturnType<typeof targets>['execute']>>[number];

  async function send(
    target: Target,
    visit: Visit,
    image: { id: number; version: string; bytes: number; sha256: string },
    ended: AbortSignal,
  ) {
    const { deviceId, tenantId, attempts } = target;
    const { id, ...params } = image;
    try {
      await within(longestSendMs, ended, (signal) =>
        link.order(deviceId, installFirmware, params, {
          title: [`升级固件到 ${image.version}`, `Upgrade the firmware to ${image.version}`],
          signal,
          onPipe: (pipe) => pipeline(createReadStream(fileOf(id)), pipe.resume()),
          onProgress(percent) {
            Object.assign(transfers.get(deviceId) ?? {}, { percent: Math.round(percent) });
            changedTenants.add(tenantId);
          },
        }),
      );
      sentOver.set(deviceId, visit);
      await move(target, 'sending', { state: 'restarting' });
    } catch (error) {
      const isUnanswered = error instanceof AppError && ['deviceOffline', 'deviceSilent'].includes(error.errorName);
      // What is left as being sent is taken up again.
      if (!ended.aborted && !(isUnanswered && attempts + 1 < mostAttempts))
        await move(target, 'sending', failure(causeOf(error)));
    }
  }

  async function settle(target: Target): Promise<void> {
    const { deviceId, state, firmware, version, changedAt, upgradeState } = target;
    const visit = link.visitOf(deviceId);
    if (state === 'sending')
      return void (await move(target, state, { state: upgradeState === 'cancelled' ? 'cancelled' : 'waiting' }));
    const isBack = visit !== undefined && arrived.has(visit) && (sentOver.get(deviceId) ?? visit) !== visit;
    // Read again, since it may have said hello since the list was.
    const running = isBack
      ? ((await targets().where('devices.id', '=', deviceId).executeTakeFirst())?.firmware ?? null)
      : firmware;
    if (running === version) await move(target, state, { state: 'succeeded' });
    else if (isBack) await move(target, state, failure(causes.otherVersion(running)));
    else if (now() - Math.max(changedAt, startedAt) > restartMs) await move(target, state, failure(causes.gone));
    else return;
    sentOver.delete(deviceId);
  }

  /** Those whose hello has been stored. */
  const arrived = new WeakSet<Visit>();
  link.onArrival(async (visit) => arrived.add(visit));

  async function setState({ id }: UpgradeRow, changes: Updateable<Tables['upgrades']>): Promise<void> {
    await db.updateTable('upgrades').set(changes).where('id', '=', id).where('state', '=', 'running').execute();
    changedTenants.add(null);
  }

  async function startSending(upgrade: UpgradeRow, due: Target[]): Promise<void> {
    const published = db
      .selectFrom('firmwares')
      .select(['id', 'version', 'bytes', 'sha256'])
      .where('state', '=', firmwareStates.published);
    const image = await published.where('id', '=', upgrade.firmwareId).executeTakeFirst();
    if (!image) return;
    for (const target of due) {
      const { deviceId, attempts } = target;
      const visit = link.visitOf(deviceId);
      if (!visit || transfers.size >= mostSentAtOnce) continue;
      if (target.firmware === image.version) await move(target, 'waiting', { state: 'succeeded' });
      else if (!visit.features.includes(installFirmware.name)) await move(target, 'waiting', failure(causes.unable));
      else if (await move(target, 'waiting', { state: 'sending', attempts: attempts + 1 })) {
        const cancel = firstOf(stopping.signal);
        const sending = send(target, visit, image, cancel.signal).catch((err: unknown) =>
          log.error({ err, deviceId }, 'an upgrade failed'),
        );
        const done = sending.finally(() => {
          cancel.abort();
          transfers.delete(deviceId);
        });
        transfers.set(deviceId, { percent: 0, cancel, done });
      }
    }
  }

  /** A stage is made of devices that are online, so that one which is switched off holds nothing up. */
  async function advance(upgrade: UpgradeRow): Promise<void> {
    const { id, stage, approvedStage } = upgrade;
    const counts = await countTargets(db, everything, id);
    const busy = counts.sending + counts.restarting;
    if (counts.waiting + busy === 0) return setState(upgrade, { state: 'finished' });
    if (counts.waiting === 0) return;
    if (counts.failed - upgrade.excusedFailures > upgrade.mostFailures) return setState(upgrade, { state: 'halted' });
    const waiting = targets().where('upgradeId', '=', id).where('targets.state', '=', 'waiting').orderBy('deviceId');
    const online = waiting.where('devices.status', '=', 1);
    const due = await online.where('targets.stage', '=', stage).execute();
    if (due.length + busy > 0) return startSending(upgrade, due);

    const next = await online.limit(counts.succeeded > 0 ? upgrade.stageSize : upgrade.firstCount).execute();
    if (next.length === 0) {
      for (const late of await waiting
        .where('changedAt', '<', provenNow() - offlineMs)
        .limit(1000)
        .execute())
        await move(late, 'waiting', { ...failure(causes.offline), state: 'cancelled' });
    } else if (approvedStage !== null && stage >= approvedStage) await setState(upgrade, { state: 'awaitingApproval' });
    else {
      const ids = next.map(({ deviceId }) => deviceId);
      await db
        .updateTable('upgradeTargets')
        .set({ stage: stage + 1 })
        .where('upgradeId', '=', id)
        .where('deviceId', 'in', ids)
        .execute();
      await setState(upgrade, { stage: stage + 1 });
    }
  }

  return {
    progressOf: (deviceId: number) => transfers.get(deviceId)?.percent ?? null,

    async step(): Promise<void> {
      const sent = new Set(transfers.keys());
      for (const target of await targets().where('targets.state', 'in', underWay).execute())
        if (!sent.has(target.deviceId)) await settle(target);
        else if (target.upgradeState === 'cancelled') transfers.get(target.deviceId)?.cancel.abort();
      const running = db.selectFrom('upgrades').selectAll().where('state', '=', 'running').orderBy('id');
      for (const upgrade of await running.execute()) await advance(upgrade);
      for (const tenantId of changedTenants.has(null) ? [null] : changedTenants)
        events.emit('siteChanged', tenantId, 'firmware');
      changedTenants.clear();
    },

    async stop(): Promise<void> {
      stopping.abort();
      await Promise.all([...transfers.values()].map(({ done }) => done));
    },
  };
}

export type Rollout = ReturnType<typeof createRollout>;
