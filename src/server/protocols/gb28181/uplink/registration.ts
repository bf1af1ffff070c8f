import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../../../signals/index.ts';
import { expiresOf } from '../../sip/message.ts';
import { isSuccess, newCall } from '../../sip/outgoing.ts';
import { register } from '../../sip/registering.ts';
import { domainOf, uriOf } from '../ids.ts';
import { type GbPeer, isRefusal } from '../peer.ts';

export interface Enrolment {
  password: string;
  /** The platform's SIP domain, if that is not the start of its id. */
  domain?: string;
  expiresSeconds: number;
  keepaliveSeconds: number;
  /** `3.0` announces the standard of 2022. */
  version?: string;
}

export type Standing = 'connecting' | 'online' | 'refused' | 'unreachable';

const answerWaitMs = 8000;
const keepalivesToMiss = 3;
const [firstRetryMs, longestRetryMs] = [1000, 60_000];

/** Keeps us registered above until the signal aborts, and then unregisters. */
export async function stayRegistered(
  peer: GbPeer,
  enrolment: Enrolment,
  onStanding: (standing: Standing) => void,
  signal: AbortSignal,
): Promise<void> {
  const { password, version, domain = domainOf(peer.id) } = enrolment;
  const call = newCall();
  const pause = (ms: number) => sleep(Math.max(0, ms), undefined, { signal }).catch(() => {});

  function enrol(expiresSeconds: number, giveUp: AbortSignal) {
    const own = uriOf(peer.ownId, domain);
    const target = { route: peer.target().route, from: own, to: own, uri: uriOf(peer.id, domain), party: peer.id };
    const credentials = { username: peer.ownId, password };
    const headers = version ? { 'X-GB-Ver': version } : undefined;
    return register(peer.endpoint, { target, call, credentials, expiresSeconds, headers }, giveUp);
  }

  /** Returns when it is time to register again. */
  async function keepAlive(untilMs: number): Promise<void> {
    let dueMs = performance.now();
    for (let missed = 0; missed < keepalivesToMiss; ) {
      const gapMs = enrolment.keepaliveSeconds * 1000;
      dueMs = Math.max(dueMs + gapMs, performance.now());
      await pause(Math.min(dueMs, untilMs) - performance.now());
      if (signal.aborted || dueMs >= untilMs) return;
      try {
        await within(Math.min(gapMs, answerWaitMs), signal, (giveUp) =>
          peer.tell({ root: 'Notify', command: 'Keepalive', deviceId: peer.ownId, fields: { Status: 'OK' } }, giveUp),
        );
        missed = 0;
      } catch (error) {
        // A platform that has forgotten us says so.
        if (isRefusal(error)) return onStanding('connecting');
        missed++;
      }
    }
    onStanding('unreachable');
  }

  let isRegistered = false;
  for (let retryMs = firstRetryMs; !signal.aborted; ) {
    const response = await within(answerWaitMs, signal, (giveUp) => enrol(enrolment.expiresSeconds, giveUp)).catch(
      () => {},
    );
    if (signal.aborted) break;
    isRegistered = Boolean(response && isSuccess(response));
    onStanding(isRegistered ? 'online' : response ? 'refused' : 'unreachable');
    if (response && isRegistered) {
      const seconds = Math.min(expiresOf(response) || enrolment.expiresSeconds, enrolment.expiresSeconds);
      await keepAlive(performance.now() + seconds * 800);
      retryMs = firstRetryMs;
    } else {
      await pause(retryMs);
      retryMs = Math.min(2 * retryMs, longestRetryMs);
    }
  }
  if (isRegistered && signal.reason !== 'silently') await enrol(0, AbortSignal.timeout(1000)).catch(() => {});
}
