import type { FastifyInstance } from 'fastify';
import type { QualityName } from '../../../contract/device-model.ts';
import { type Pull, pulledChannelOf, type StreamSpec } from '../../media/leases.ts';
import type { Media } from '../../media/media.ts';
import type { Relay } from '../../media/relay.ts';
import { answerTunnel, openTunnel } from '../../media/tunnel.ts';
import { pause } from '../../platform/clock.ts';
import { type Member, peerPath } from '../../platform/cluster/index.ts';
import type { Context } from '../../platform/context.ts';
import { AppError } from '../../platform/errors.ts';
import { errorNameOf } from '../../platform/http/failures.ts';
import { refuseUpgrade, serveUpgrades } from '../../platform/http/upgrades.ts';

export interface StreamParts {
  app: FastifyInstance;
  media: Media;
  relay: Relay;
  specOf(channelId: number, quality: QualityName): Promise<StreamSpec | undefined>;
}

const path = `${peerPath}/stream`;
/** A recorder takes an ended stream up again at once, and a device that has just refused must not be asked each second. */
const redialMs = 3000;
/** Each node learns of a new lead at its own next heartbeat. */
const leadTries = { count: 12, gapMs: 500 };

/**
 * A camera is pulled by the media node that it is placed on, and by no other. Any node that wants its video has it from there,
 * once however many watch. A device that calls in sends its video to the lead, where its media node fetches it.
 * Returns the function that keeps the placements of running streams alive.
 */
export function shareStreams({ cluster, log }: Context, { app, media: { leases }, relay, specOf }: StreamParts) {
  const { placement } = cluster;
  const isCalledIn = ({ sourceUrl }: StreamSpec) => sourceUrl.startsWith(`${relay.origin}/`);

  /** A screenshot or a check of a camera that nothing else wants takes no place. */
  const unplaced = new WeakSet<Pull>();
  const isBrief = ({ recordPath, leases: all, holders }: Pull) =>
    !recordPath && all === (holders.picture ?? 0) + (holders.check ?? 0);

  async function fetchFrom(
    node: Member | undefined,
    pull: Pull,
    channelId: number,
    wants: 'pull' | 'relay',
  ): Promise<string> {
    if (!node) throw new AppError(wants === 'pull' ? 'noMediaNode' : 'nodeAway');
    const url = `${path}?${new URLSearchParams({ channelId: String(channelId), quality: pull.spec.quality, wants })}`;
    const { sourceUrl, closed } = await openTunnel(`${node.url}${url}`, cluster.headersFor(url), pull.ended.signal);
    void closed.then(() => pause(wants === 'relay' ? redialMs : 0, pull.ended.signal)).then(() => leases.end(pull));
    return sourceUrl;
  }

  async function fetchFromLead(pull: Pull, channelId: number): Promise<string> {
    for (let tries = 1; ; tries++) {
      try {
        return await fetchFrom(cluster.lead(), pull, channelId, 'relay');
      } catch (error) {
        if (errorNameOf(error) !== 'nodeAway' || tries === leadTries.count || pull.ended.signal.aborted) throw error;
        await pause(leadTries.gapMs, pull.ended.signal);
      }
    }
  }

  async function sourceOf(pull: Pull): Promise<string> {
    const channelId = pulledChannelOf(pull.spec.key);
    if (!channelId) return pull.spec.sourceUrl;
    if (isBrief(pull) && cluster.has('media') && !placement.nodeOf('media', channelId)) unplaced.add(pull);
    const owner = unplaced.has(pull) ? { id: cluster.id } : await placement.placeNow('media', channelId);
    pull.isFromNode = owner?.id !== cluster.id;
    if (pull.isFromNode) return fetchFrom(placement.nodeOf('media', channelId), pull, channelId, 'pull');
    return isCalledIn(pull.spec) && !cluster.isLead ? fetchFromLead(pull, channelId) : pull.spec.sourceUrl;
  }

  leases.findSource = (pull) =>
    sourceOf(pull).catch((error: unknown) => {
      pull.failure = errorNameOf(error);
      leases.end(pull);
      throw error;
    });

  placement.changes.on('moved', (kind, channelId) => {
    if (kind !== 'media') return;
    // One that is still looking for its source may be what placed it.
    for (const pull of leases.list())
      if (pulledChannelOf(pull.spec.key) === channelId && pull.hasSource) leases.end(pull);
  });

  async function offer(query: URLSearchParams, hungUp: AbortSignal): Promise<string> {
    const channelId = Number(query.get('channelId'));
    const spec = await specOf(channelId, query.get('quality') === 'sub' ? 'sub' : 'main');
    if (!spec) throw new AppError('deviceNotFound');
    if (query.get('wants') === 'relay')
      return cluster.isLead && isCalledIn(spec) ? spec.sourceUrl : Promise.reject(new AppError('nodeAway'));
    await placement.catchUp();
    if (!placement.runsHere('media', channelId)) throw new AppError('nodeAway');
    hungUp.throwIfAborted();
    const { pull, release } = leases.acquire(spec, 'node');
    hungUp.addEventListener('abort', release);
    return (await pull.whenReady(hungUp)).client.rtspUrl(pull.path);
  }

  serveUpgrades(app, path, async (request, socket) => {
    if (!cluster.isFromNode(request)) return refuseUpgrade(socket, 404);
    cluster.track(socket);
    const hungUp = new AbortController();
    socket.on('close', () => hungUp.abort());
    try {
      answerTunnel(socket, await offer(new URLSearchParams(request.url?.split('?')[1]), hungUp.signal));
    } catch (err) {
      log.debug({ err }, 'a stream could not be given to another node');
      refuseUpgrade(socket, errorNameOf(err) === 'nodeAway' ? 503 : 502);
    }
  });

  return async function keepPlaced(): Promise<void> {
    for (const pull of leases.list()) {
      const channelId = pulledChannelOf(pull.spec.key);
      if (channelId && !unplaced.has(pull)) placement.runsHere('media', channelId);
      // Whoever has come to stay takes it up again, and so places it.
      if (unplaced.has(pull) && !isBrief(pull)) leases.end(pull);
    }
  };
}
