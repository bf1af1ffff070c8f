import { lookup } from 'node:dns/promises';
import type { CascadeState } from '../../../contract/cascades.ts';
import { minuteMs } from '../../../contract/recordings.ts';
import { pause } from '../../platform/clock.ts';
import type { Settings } from '../../platform/config/settings.ts';
import type { Context } from '../../platform/context.ts';
import { AppError, systemCodeOf } from '../../platform/errors.ts';
import { CameraFault } from '../../protocols/driver.ts';
import { isRefusal } from '../../protocols/gb28181/peer.ts';
import type { ServedItem } from '../../protocols/gb28181/uplink/served.ts';
import { Uplink } from '../../protocols/gb28181/uplink/uplink.ts';
import { SipEndpoint } from '../../protocols/sip/endpoint.ts';
import { localAddressTowards, SipFailure } from '../../protocols/sip/route.ts';
import { onAbort } from '../../signals/index.ts';
import type { Network } from '../gb/index.ts';
import { changesBetween } from './catalogue.ts';
import { type ServingParts, servedBy } from './served.ts';
import type { CascadeRow } from './store.ts';

export type ForwardedAlarm = Parameters<Uplink['tellAlarm']>[0];
export type LinkParts = ServingParts & { network: Network; settings: Settings };

const retryMs = 30_000;
const beatMs = 250;
const catalogueGapMs = 3000;
/** Alarms wait this long, and this many, for a platform that is away. */
const mostWaitingAlarms = 1000;
const alarmLifeMs = 60 * minuteMs;

const isPeersFault = (error: unknown) => [CameraFault, SipFailure, AppError].some((kind) => error instanceof kind);

/** One cascade at work. It has a port of its own, so that an upper platform never meets our devices' traffic. */
export function startLink(context: Context, cascade: CascadeRow, parts: LinkParts) {
  const { log, now, secrets } = context;
  const stopping = new AbortController();
  const { signal } = stopping;
  const offer = servedBy(context, cascade, parts);
  /** The catalogue as the platform is known to have it. */
  let told: ServedItem[] | undefined;
  async function catalogue(): Promise<ServedItem[]> {
    const items = await offer.catalogue();
    told ??= items;
    return items;
  }
  const served = { ...offer, catalogue };
  const alarms: ForwardedAlarm[] = [];
  let obstacle: CascadeState = 'connecting';
  let uplink: Uplink | undefined;
  const onError = (err: unknown) =>
    void (isPeersFault(err) || log.warn({ err, cascadeId: cascade.id }, 'a cascade failed'));

  async function forwardAlarms(open: Uplink): Promise<void> {
    for (let alarm = alarms[0]; alarm && open.standing === 'online' && !signal.aborted; alarm = alarms[0]) {
      if (now() - alarm.timeMs < alarmLifeMs)
        await open.tellAlarm(alarm).catch((error: unknown) => (isRefusal(error) ? undefined : Promise.reject(error)));
      if (alarms[0] === alarm) alarms.shift();
    }
  }

  /** Returns when the platform has been away for long enough that its name should be looked up again. */
  async function serve(open: Uplink): Promise<void> {
    let [comparedAt, onlineAt] = [0, performance.now()];
    let telling: Promise<void> | undefined;
    async function compare(): Promise<void> {
      if (!open.subscribed.includes('Catalog')) return;
      const current = await catalogue();
      if (await open.tellChanges(changesBetween(told ?? [], current))) told = current;
    }
    while (!signal.aborted && performance.now() - onlineAt < 10 * retryMs) {
      if (open.standing === 'online') onlineAt = performance.now();
      if (!telling && performance.now() - comparedAt > catalogueGapMs) {
        telling = compare()
          .catch(onError)
          .finally(() => {
            [telling, comparedAt] = [undefined, performance.now()];
          });
      }
      await forwardAlarms(open).catch(onError);
      await pause(beatMs, signal);
    }
  }

  async function connect(): Promise<void> {
    const { address: host } = await lookup(cascade.host);
    const { network, settings } = parts;
    if (!network.mayDial(host, cascade.port)) throw new CameraFault('forbidden');
    const own = { host: await localAddressTowards(host), port: cascade.localPort, advertisedHost: settings.sipAddress };
    const endpoint = await SipEndpoint.open({ ...own, onError });
    try {
      uplink = new Uplink(endpoint, {
        ...{ ...cascade, ...network, served, now, onError },
        domain: cascade.domain || undefined,
        password: secrets.decrypt(cascade.sealedPassword),
        route: await endpoint.routeTo({ transport: cascade.transport, host, port: cascade.port }),
      });
      const open = uplink;
      // A request that is under way would hold up the stop for as long as the platform is silent.
      onAbort(signal, () => open.stop().then(() => endpoint.close()), open.stopped);
      await serve(open);
      obstacle = open.standing;
      await open.stop();
    } finally {
      uplink = undefined;
      await endpoint.close();
    }
  }

  const finished = (async () => {
    while (!signal.aborted) {
      await connect().catch(async (error: unknown) => {
        const code = systemCodeOf(error);
        if (error instanceof CameraFault) obstacle = 'forbidden';
        else if (['EADDRINUSE', 'EACCES'].includes(code)) obstacle = 'portTaken';
        else obstacle = ['ENOTFOUND', 'EAI_AGAIN'].includes(code) ? 'unknownHost' : 'unreachable';
        await pause(retryMs, signal);
      });
    }
  })();

  return {
    cascade,
    get uplink() {
      return uplink;
    },
    state: (): CascadeState => uplink?.standing ?? obstacle,
    forward(alarm: ForwardedAlarm): void {
      if (alarms.push(alarm) > mostWaitingAlarms) alarms.shift();
    },
    stop(): Promise<void> {
      stopping.abort();
      return finished;
    },
  };
}

export type Link = ReturnType<typeof startLink>;
