import { setMaxListeners } from 'node:events';
import PQueue from 'p-queue';
import type { OfflineReason } from '../../../contract/device-model.ts';
import { LoginBackoff } from '../../cameras/login-backoff.ts';
import type { Prober } from '../../cameras/prober.ts';
import { everything } from '../../platform/auth/scope.ts';
import { pause, repeat } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { readConnections, type StoredConnection } from './connection-store.ts';
import { createExaminer } from './examiner.ts';
import type { Inventory } from './inventory.ts';
import type { DeviceNotices } from './notices.ts';
import { findDevices, listDevices } from './queries.ts';
import { type Finding, hasUncheckedDevices, recordFindings } from './status-store.ts';

export interface MonitorSettings {
  probeInterval: number;
  probeConcurrency: number;
}

interface MonitorParts {
  prober: Prober;
  notices: DeviceNotices;
  inventory: Inventory;
}

const batchSize = 100;
const mostFindingsPerWrite = 500;
const writeGapMs = 200;
const pushGapMs = 500;
const firstRoundWaitMs = 6000;
/** Bounds the cost of a large fleet; past it, a round takes longer than the interval. */
const mostChecksPerSecond = 500;

/** Checks every camera in rounds, a bounded number at a time, and reports what changed. */
export function createMonitor(
  context: Context,
  { prober, notices, inventory }: MonitorParts,
  settings: MonitorSettings,
) {
  const { db, log, now } = context;
  const queue = new PQueue({ concurrency: settings.probeConcurrency });
  const stopping = new AbortController();
  setMaxListeners(settings.probeConcurrency + 5, stopping.signal);
  /** The newest check asked for, by device. An older one may be of an address that has since been edited. */
  const latestCheck = new Map<number, StoredConnection>();
  const findings = new Map<number, Finding>();
  const backoff = new LoginBackoff(now);
  context.events.on('deviceInvalidated', (deviceId) => backoff.forget(deviceId));
  let isHurried = false;
  const jobs: (() => Promise<void>)[] = [];

  const examine = createExaminer(context, prober, inventory, stopping.signal);

  function enqueue(target: StoredConnection, isUrgent: boolean): void {
    const isLatest = () => latestCheck.get(target.deviceId) === target;
    if (stopping.signal.aborted || (!isUrgent && latestCheck.has(target.deviceId))) return;
    if (!isUrgent && backoff.isWaiting(target.deviceId)) return;
    latestCheck.set(target.deviceId, target);
    const check = async () => {
      const finding = isLatest() ? await examine(target, isUrgent, isLatest) : undefined;
      if (!finding || !isLatest()) return;
      latestCheck.delete(target.deviceId);
      findings.set(target.deviceId, finding);
      if (finding.offlineReason === 'unauthorized') backoff.noteRefusal(target.deviceId);
      else backoff.forget(target.deviceId);
    };
    queue.add(check, { priority: isUrgent ? 1 : 0 }).catch((err: unknown) => {
      if (isLatest()) latestCheck.delete(target.deviceId);
      log.warn({ err, deviceId: target.deviceId }, 'a camera could not be checked');
    });
  }

  async function round(isPaced: boolean, signal: AbortSignal): Promise<void> {
    const intervalMs = settings.probeInterval * 1000;
    const startedAt = performance.now();
    const { total } = await listDevices(db, everything, { page: 1, size: 1, order: 'oldest' });
    isHurried = false;
    const gapMs = () => Math.max(isPaced && !isHurried ? intervalMs / total : 0, 1000 / mostChecksPerSecond);
    for (let afterDeviceId = 0; !signal.aborted; ) {
      const targets = await readConnections(context, everything, {
        afterDeviceId,
        count: batchSize,
        protocols: prober.polled,
      });
      for (const target of targets) enqueue(target, false);
      if (targets.length < batchSize) break;
      afterDeviceId = targets.at(-1)?.deviceId ?? 0;
      await Promise.all([queue.onSizeLessThan(batchSize), pause(gapMs() * batchSize, signal)]);
    }
    if (isPaced) await pause(startedAt + intervalMs - performance.now(), signal);
  }

  async function writeFindings(): Promise<void> {
    while (findings.size > 0) {
      const batch = [...findings.values()].slice(0, mostFindingsPerWrite);
      for (const { deviceId } of batch) findings.delete(deviceId);
      const { changed, flipped } = await recordFindings(db, batch, now()).catch((error: unknown) => {
        // A device that calls in says only once that it has gone. The rest of a finding may be what was refused.
        for (const { deviceId, offlineReason } of batch)
          if (!findings.has(deviceId)) findings.set(deviceId, { deviceId, offlineReason });
        throw error;
      });
      const devices = await findDevices(db, everything, [...changed]);
      for (const device of devices) {
        notices.saved(device);
        if (flipped.has(device.id)) notices.statusFlipped(device);
      }
      const changes = devices.map(({ id, status, offlineReason }) => ({
        deviceId: id,
        isOnline: status === 1,
        reason: offlineReason,
      }));
      if (changes.length > 0) context.events.emit('deviceStatusChanged', changes);
    }
  }

  context.events.on('deviceDoubted', (deviceId) => {
    if (!context.cluster.isLead) return;
    readConnections(context, everything, { deviceId }).then(
      ([target]) => target && prober.polled.includes(target.connection.protocol) && enqueue(target, true),
      (err: unknown) => log.warn({ err, deviceId }, 'a camera could not be checked'),
    );
  });

  return {
    /**
     * The first round is not spread over the interval, since stored statuses may be long out of date.
     * If some cameras have no status at all, this waits a little for it.
     */
    async start(): Promise<void> {
      const firstRound = round(false, stopping.signal)
        .then(() => queue.onIdle())
        .catch((err: unknown) => log.error({ err }, 'the first check of cameras failed'));
      const laterRounds = async (signal: AbortSignal) => firstRound.then(() => round(true, signal));
      jobs.push(repeat('checking cameras', writeGapMs, log, laterRounds));
      jobs.push(repeat('storing camera status', writeGapMs, log, writeFindings));
      jobs.push(repeat('pushing changed channels', pushGapMs, log, inventory.pushChanges));
      if (!(await hasUncheckedDevices(db))) return;
      const stored = firstRound.then(() => pause(2 * writeGapMs, stopping.signal));
      await Promise.race([stored, pause(firstRoundWaitMs, stopping.signal)]);
    },

    /** Checks one camera ahead of the rest, sub-stream too. */
    checkNow: (deviceId: number) => context.events.emit('deviceDoubted', deviceId),

    /** For when many were added at once: this round's pace was set for fewer, and would take hours over them. */
    hurry(): void {
      isHurried = true;
    },

    /** For a device that calls in. Null says that it is online, and was heard from just now. */
    report(deviceId: number, offlineReason: OfflineReason | null): void {
      findings.set(deviceId, { deviceId, offlineReason });
    },

    async stop(): Promise<void> {
      // Checks cut short by the stop say nothing about their cameras.
      latestCheck.clear();
      stopping.abort();
      await Promise.all([queue.onIdle(), ...jobs.map((stopJob) => stopJob())]);
    },
  };
}

export type Monitor = ReturnType<typeof createMonitor>;
