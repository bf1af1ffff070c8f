import { EventEmitter, once } from 'node:events';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { pause } from '../platform/clock.ts';
import { messageOf, StartupError } from '../platform/errors.ts';
import { type Log, redact } from '../platform/log.ts';
import { freePorts } from '../platform/net/ports.ts';
import { spawnTethered } from '../platform/programs/run.ts';
import { randomToken } from '../platform/secrets.ts';
import { firstOf } from '../signals/index.ts';
import { EngineClient } from './engine-client.ts';
import { engineConfig } from './engine-config.ts';

const startTimeoutMs = 20_000;
const healthGapMs = 2000;
const failedChecksBeforeRestart = 2;
const longestRestartDelayMs = 10_000;
const firstStartAttempts = 3;

/** Keeps one MediaMTX running. One that exits or stops answering is thrown away and made anew. */
export class Engine extends EventEmitter<{ started: []; failed: [cause: string]; printed: [line: string] }> {
  /** Undefined while there is no working engine. */
  client: EngineClient | undefined;
  ports: number[] = [];
  /** The process that holds the engine, and the id of their process group. */
  processId: number | undefined;
  restarts = 0;
  /** When this run began, by the system's clock. No file from before then is still being written. */
  launchedAt = Date.now();
  private readonly stopping = new AbortController();
  private supervision: Promise<void> | undefined;
  private readonly configFile: string;

  constructor(
    private readonly program: string,
    dataFolder: string,
    private readonly log: Log,
  ) {
    super();
    // MediaMTX watches this file's whole folder. If writes there outrun it, it reloads without end and forgets its paths.
    this.configFile = resolve(dataFolder, 'engine', 'mediamtx.yml');
  }

  start(): Promise<void> {
    this.supervision = this.supervise();
    return new Promise((started, failed) => {
      this.once('started', started);
      // A port can be taken between being picked and being bound, so one failure proves nothing.
      this.on('failed', (cause) => {
        if (this.restarts + 1 >= firstStartAttempts) failed(new StartupError(`MediaMTX does not start: ${cause}`));
      });
    });
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.supervision;
    await rm(this.configFile, { force: true });
  }

  private async supervise(): Promise<void> {
    const { signal } = this.stopping;
    for (let delayMs = 100; ; delayMs = Math.min(delayMs * 2, longestRestartDelayMs)) {
      const startedAt = performance.now();
      const cause = await this.runOnce().catch(messageOf);
      if (signal.aborted) return;
      this.log.warn({ cause }, 'media engine ended; restarting it');
      this.emit('failed', redact(cause));
      if (performance.now() - startedAt > startTimeoutMs) delayMs = 100;
      await pause(delayMs, signal);
      if (signal.aborted) return;
      this.restarts++;
    }
  }

  /** Runs the engine to its end, and tells the last thing that it printed. */
  private async runOnce(): Promise<string> {
    const access = { ports: await freePorts('api', 'rtmp', 'rtsp', 'hls'), user: 'lookout', password: randomToken() };
    this.ports = Object.values(access.ports);
    await mkdir(dirname(this.configFile), { recursive: true });
    await writeFile(this.configFile, JSON.stringify(engineConfig(access)), { mode: 0o600 });

    // An empty environment, since any MTX_ variable would override the file.
    const { SSL_CERT_FILE, SSL_CERT_DIR } = process.env;
    this.launchedAt = Date.now();
    const child = spawnTethered(this.program, [this.configFile], { env: { SSL_CERT_FILE, SSL_CERT_DIR } });
    this.processId = child.pid;
    let lastLine = 'it printed nothing';
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        lastLine = line;
        this.emit('printed', line);
        this.log.warn({ source: 'mediamtx' }, line);
      });
    }

    const exited = firstOf(this.stopping.signal);
    const closed = once(child, 'close').finally(() => exited.abort());
    const watching = this.watch(new EngineClient(access), exited.signal);
    try {
      await Promise.race([watching, closed]);
    } finally {
      this.client = undefined;
      child.stdin.end();
    }
    await closed;
    return lastLine;
  }

  /** Returns when the engine has not started in time, or has stopped answering. */
  private async watch(client: EngineClient, signal: AbortSignal): Promise<void> {
    const deadline = performance.now() + startTimeoutMs;
    while (!(await client.isAnswering())) {
      if (signal.aborted || performance.now() > deadline) return;
      await pause(50, signal);
    }
    if (signal.aborted) return;
    this.client = client;
    this.emit('started');
    for (let failedChecks = 0; failedChecks < failedChecksBeforeRestart && !signal.aborted; ) {
      await pause(healthGapMs, signal);
      if (!signal.aborted) failedChecks = (await client.isAnswering()) ? 0 : failedChecks + 1;
    }
  }
}
