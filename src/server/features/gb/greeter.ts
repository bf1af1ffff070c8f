import PQueue from 'p-queue';
import type { DeviceKind } from '../../../contract/device-model.ts';
import type { Member, Visit } from '../../cameras/gb/roll.ts';
import type { Context } from '../../platform/context.ts';
import { CameraFault } from '../../protocols/driver.ts';
import { idTypes, kindOf, typeOf } from '../../protocols/gb28181/ids.ts';
import type { Command } from '../../protocols/gb28181/manscdp.ts';
import { parseTime } from '../../protocols/gb28181/times.ts';
import type { XmlFields } from '../../protocols/gb28181/xml.ts';
import type { Incoming } from '../../protocols/sip/incoming.ts';
import { SipFailure } from '../../protocols/sip/route.ts';
import type { Devices } from '../devices/index.ts';
import type { Catalogues } from './catalogues.ts';

const greetedAtOnce = 64;
const subscriptionSeconds = 3600;
const subscribeWaitMs = 5000;
/** The wait before what a device did not answer is asked again. It doubles each time. */
const firstRetryMs = 30_000;
const longestRetryMs = 3600_000;

function kindOfDevice(gbId: string): DeviceKind {
  if (typeOf(gbId) === idTypes.platform) return 'platform';
  return kindOf(gbId) === 'device' ? 'recorder' : 'camera';
}

interface GreeterParts {
  devices: Devices;
  catalogues: Catalogues;
  onNotify(member: Member, incoming: Incoming): void;
}

/** Asks each device that arrives what it is and has, and subscribes to its news. A few at a time, after a power cut. */
export function createGreeter({ log, now }: Context, { devices: { inventory }, catalogues, onNotify }: GreeterParts) {
  const queue = new PQueue({ concurrency: greetedAtOnce });
  const again = new Map<Member, { at: number; waitMs: number; isFresh: boolean }>();

  async function askStatus(member: Member, { peer, life }: Visit) {
    const { xml } = await peer.ask({ root: 'Query', command: 'DeviceStatus', deviceId: peer.id }, life.signal);
    const deviceTime = parseTime(xml.text('DeviceTime'), member.settings.zoneMinutes);
    // Its time is cut to whole seconds.
    const clockDriftMs = deviceTime === undefined ? null : Math.round((deviceTime + 500 - now()) / 1000) * 1000;
    const duties =
      xml
        .child('Alarmstatus')
        ?.all('Item')
        .map((item) => item.text('DutyStatus')?.toUpperCase()) ?? [];
    const record = xml.text('Record')?.toUpperCase();
    return {
      isWorking: xml.text('Status')?.toUpperCase() !== 'ERROR',
      reason: xml.text('Reason') ?? null,
      isRecording: record ? record === 'ON' : null,
      isGuarded: duties.length > 0 ? duties.some((duty) => duty !== 'OFFDUTY') : null,
      clockDriftMs,
    };
  }

  async function describe(member: Member, visit: Visit): Promise<void> {
    const { peer, life } = visit;
    const [info, status] = await Promise.all([
      peer.ask({ root: 'Query', command: 'DeviceInfo', deviceId: peer.id }, life.signal).catch(() => undefined),
      askStatus(member, visit).catch(() => undefined),
    ]);
    const [manufacturer, model, firmware] = ['Manufacturer', 'Model', 'Firmware'].map((name) => info?.xml.text(name));
    await inventory.describe(member.deviceId, { manufacturer, model, firmware, clockDriftMs: status?.clockDriftMs });
  }

  /** Gives `silent` if it is worth asking again. */
  async function subscribe(member: Member, visit: Visit, command: Command, fields?: XmlFields) {
    const { peer, subscriptions, life } = visit;
    if (subscriptions.has(command)) return;
    const interest = {
      event: command === 'Catalog' ? `Catalog;id=${member.deviceId}` : 'presence',
      expiresSeconds: subscriptionSeconds,
      content: () => peer.content({ root: 'Query', command, deviceId: peer.id, fields }),
      onNotify: (incoming: Incoming) => onNotify(member, incoming),
    };
    // Many devices take no subscription, and say so or keep silent.
    const dialog = await peer.endpoint
      .subscribe(peer.target(), interest, AbortSignal.timeout(subscribeWaitMs))
      .catch((error: unknown) => (error instanceof SipFailure && error.kind === 'refused' ? 'refused' : 'silent'));
    if (typeof dialog === 'string') return dialog;
    if (life.signal.aborted || subscriptions.has(command)) return dialog.end();
    subscriptions.set(command, dialog);
    dialog.onEnd((end) => {
      subscriptions.delete(command);
      if (end !== 'local' && member.visit === visit) tryAgain(member);
    });
  }

  function subscribeToAll(member: Member, visit: Visit) {
    const { positionSeconds } = member.settings;
    return Promise.all([
      subscribe(member, visit, 'Catalog'),
      subscribe(member, visit, 'Alarm', { StartAlarmPriority: 1, EndAlarmPriority: 4, AlarmMethod: 0 }),
      positionSeconds > 0 && subscribe(member, visit, 'MobilePosition', { Interval: positionSeconds }),
    ]);
  }

  function tryAgain(member: Member, isFresh = false): void {
    const waitMs = Math.min(2 * (again.get(member)?.waitMs ?? firstRetryMs / 2), longestRetryMs);
    again.set(member, { at: now() + waitMs, waitMs, isFresh });
  }

  function greet(member: Member, isFresh: boolean): void {
    const { visit, deviceId, gbId } = member;
    function onFailure(err: unknown): undefined {
      if (!(err instanceof CameraFault) && member.visit === visit) log.warn({ err, deviceId }, 'a greeting failed');
    }
    async function work(): Promise<void> {
      if (!visit || member.visit !== visit) return;
      if (isFresh)
        await inventory.describe(deviceId, { kind: kindOfDevice(gbId), host: visit.peer.target().route.host });
      const [synced, , subscribed] = await Promise.all([
        catalogues.sync(member, visit).catch(onFailure),
        isFresh && describe(member, visit),
        subscribeToAll(member, visit),
      ]);
      if (synced?.isComplete && !subscribed.includes('silent')) again.delete(member);
      else tryAgain(member);
    }
    queue.add(work, { priority: isFresh ? 1 : 0 }).catch((err: unknown) => {
      onFailure(err);
      // Such as while the database is away. Its keepalives alone would leave it online with no subscription.
      if (member.visit === visit) tryAgain(member, isFresh);
    });
  }

  return {
    greet,
    askStatus,

    greetAgain(): void {
      for (const [member, due] of again) {
        if (!member.visit) again.delete(member);
        if (!member.visit || due.at > now()) continue;
        due.at = Number.POSITIVE_INFINITY;
        greet(member, due.isFresh);
      }
    },

    stop(): Promise<void> {
      queue.clear();
      return queue.onIdle();
    },
  };
}

export type Greeter = ReturnType<typeof createGreeter>;
