import { randomUUID } from 'node:crypto';
import { deviceTaskTypes } from '../../../contract/alarm-types.ts';
import { protocolTypes } from '../../../contract/device-model.ts';
import { everything } from '../../platform/auth/scope.ts';
import { pause, repeat } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import type { DeviceEvent } from '../../protocols/abilities/events.ts';
import type { Drivers } from '../../protocols/drivers.ts';
import { onAbort } from '../../signals/index.ts';
import { type Alarms, findSubject } from '../alarms/index.ts';
import { type Devices, devicesIn, readConnections, type StoredConnection, sourceOf } from '../devices/index.ts';

const reconcileGapMs = 3000;
const [firstRetryMs, longestRetryMs] = [2000, 10 * 60_000];
/** How long a camera is given to take its subscription back. */
const leaveMs = 1000;
/** Some cameras repeat a state for as long as it holds. */
const sameEventGapMs = 1000;
/** So that a restart does not meet every camera at once. */
const mostStartsPerRound = 200;

/** Subscribes to the events of each online device that must be asked for them, and raises them as alarms. */
export function watchDeviceEvents(context: Context, { prober }: Devices, drivers: Drivers, alarms: Alarms) {
  const { db, log, now, events } = context;
  const protocols = protocolTypes.filter((protocol) => drivers[protocol]?.watchEvents);
  const watches = new Map<number, { leave: AbortController; finished: Promise<void> }>();

  async function raise(channels: StoredConnection[], { kind, topic, sources }: DeviceEvent): Promise<void> {
    const isNamed = ({ connection }: StoredConnection) =>
      sources.some((name) => name === connection.channelRef || name === connection.notes?.configuration);
    const subject = await findSubject(db, everything, {
      channelId: (channels.find(isNamed) ?? channels[0])?.channelId,
    });
    const seen = { source: 'device', taskType: deviceTaskTypes[kind], reason: `ONVIF ${topic}` } as const;
    await alarms.takeIn({ ...seen, subject, eventId: randomUUID(), alarmAt: now() });
  }

  async function subscribeOnce(deviceId: number, leaving: AbortSignal, onSubscribed: () => void): Promise<void> {
    const channels = await readConnections(context, everything, { allOfDeviceId: deviceId });
    const connection = channels[0]?.connection;
    if (!connection || leaving.aborted) return;
    const [cutOff, raisedAt] = [new AbortController(), new Map<string, number>()];
    onAbort(leaving, () => setTimeout(() => cutOff.abort(), leaveMs).unref(), cutOff.signal);
    function onEvent(event: DeviceEvent): void {
      const key = `${event.kind} ${event.sources}`;
      if (now() - (raisedAt.get(key) ?? 0) < sameEventGapMs) return;
      if (raisedAt.size > 1000) raisedAt.clear();
      raisedAt.set(key, now());
      raise(channels, event).catch((err: unknown) => log.warn({ err, deviceId }, 'an event could not be taken in'));
    }
    const listener = { leaving, onSubscribed, onEvent };
    const { watchEvents } = prober.driverOf(connection.protocol);
    await prober
      .reach(connection, async (reach) => watchEvents?.(sourceOf(connection, 'main'), reach, listener), {
        timeoutMs: Number.POSITIVE_INFINITY,
        signal: cutOff.signal,
      })
      .finally(() => cutOff.abort());
  }

  async function keepSubscribed(deviceId: number, leaving: AbortSignal): Promise<void> {
    for (let retryMs = firstRetryMs; !leaving.aborted; retryMs = Math.min(2 * retryMs, longestRetryMs)) {
      let subscribedAt = Number.POSITIVE_INFINITY;
      await subscribeOnce(deviceId, leaving, () => {
        subscribedAt = performance.now();
      }).catch((err: unknown) => log.debug({ err, deviceId }, 'a subscription to events ended'));
      if (performance.now() - subscribedAt > 10 * firstRetryMs) retryMs = firstRetryMs;
      await pause(retryMs, leaving);
    }
  }

  async function reconcile(): Promise<void> {
    const rows = await devicesIn(db, everything)
      .select('id')
      .where('protocol', 'in', protocols)
      .where('status', '=', 1)
      .where('takesAlarms', '=', 1)
      .execute();
    const wanted = new Set(rows.map(({ id }) => id));
    for (const [id, { leave }] of watches) if (!wanted.has(id)) leave.abort();
    for (const id of [...wanted].filter((one) => !watches.has(one)).slice(0, mostStartsPerRound)) {
      const leave = new AbortController();
      watches.set(id, { leave, finished: keepSubscribed(id, leave.signal).finally(() => watches.delete(id)) });
    }
  }

  events.on('deviceInvalidated', (deviceId) => watches.get(deviceId)?.leave.abort());
  const stopJob = repeat("subscribing to devices' events", reconcileGapMs, log, reconcile);
  return async function stop(): Promise<void> {
    await stopJob();
    for (const { leave } of watches.values()) leave.abort();
    await Promise.all([...watches.values()].map(({ finished }) => finished));
  };
}
