import { connect } from 'node:net';
import type { WebSocket } from 'ws';
import type { ErrorName } from '../../contract/errors.ts';
import { AppError } from '../platform/errors.ts';
import type { Log } from '../platform/log.ts';
import { createConfigMender } from '../protocols/flv/configs.ts';
import { playRtmp } from '../protocols/rtmp/play.ts';
import { onAbort } from '../signals/index.ts';
import { FlvViewer } from './flv-viewer.ts';
import { GopCache } from './gop-cache.ts';
import type { Pull, StreamSpec } from './leases.ts';
import type { Sources, ViewSpec } from './transcoder.ts';

/** FLV timestamps turn negative after 24.8 days. Viewers of an older feed are made to reconnect. */
const longestFeedMs = 24 * 24 * 3600 * 1000;
const idleFeedMs = 5000;

/** One reader of the engine, shared by all who watch a stream. */
interface Feed {
  viewers: Set<FlvViewer>;
  cache: GopCache;
  stop: AbortController;
  idle?: NodeJS.Timeout;
}

/** Live video as FLV over WebSocket. */
export class FlvGateway {
  private readonly feeds = new Map<Pull, Feed>();

  constructor(
    private readonly sources: Sources,
    private readonly log: Log,
    /** Called when video starts or stops arriving, or comes in an unexpected codec, which is news about the camera. */
    private readonly onSignalChange: (spec: StreamSpec) => void,
  ) {}

  attach(socket: WebSocket, spec: ViewSpec, wantsG711: boolean): FlvViewer {
    const { pull, release } = this.sources.acquire(spec);
    const feed = this.feeds.get(pull) ?? this.startFeed(pull);
    const viewer = new FlvViewer(socket, { wantsG711 });
    clearTimeout(feed.idle);
    feed.viewers.add(viewer);
    viewer.open(feed.cache);
    socket.on('close', () => {
      feed.viewers.delete(viewer);
      release();
      if (feed.viewers.size === 0) feed.idle = setTimeout(() => feed.stop.abort(), idleFeedMs).unref();
    });
    return viewer;
  }

  private startFeed(pull: Pull): Feed {
    const feed: Feed = { viewers: new Set(), cache: new GopCache(), stop: new AbortController() };
    const stop = () => feed.stop.abort();
    onAbort(pull.ended.signal, stop, feed.stop.signal);
    feed.stop.signal.addEventListener('abort', () => this.feeds.delete(pull));
    this.feeds.set(pull, feed);

    void this.relay(pull, feed).then((reason) => {
      if (!feed.stop.signal.aborted && reason !== 'engineDown') this.onSignalChange(pull.spec);
      stop();
      for (const viewer of feed.viewers) viewer.close(reason);
    });
    return feed;
  }

  /** Relays until the stream ends, and tells why it did. */
  private async relay(pull: Pull, { viewers, cache, stop: { signal } }: Feed): Promise<ErrorName> {
    try {
      const { client, state } = await pull.whenReady(signal);
      if (!state.tracks.includes('H264')) return 'codecUnsupported';
      this.onSignalChange(pull.spec);
      const socket = connect({ host: '127.0.0.1', port: client.access.ports.rtmp, noDelay: true, signal });
      const mend = createConfigMender();
      for await (const tag of playRtmp(socket, client.rtmpUrl(pull.path))) {
        for (const mended of mend(tag)) {
          const packet = cache.add(mended);
          if (!packet) continue;
          if (packet.timestampMs > longestFeedMs) return 'noSignal';
          for (const viewer of viewers) viewer.offer(packet, cache);
        }
      }
    } catch (err) {
      if (err instanceof AppError) return err.errorName;
      if (!signal.aborted) this.log.warn({ err, stream: pull.spec.key }, 'live feed broke');
    }
    return 'noSignal';
  }
}
