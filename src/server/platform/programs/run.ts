import { type ChildProcessWithoutNullStreams, type SpawnOptionsWithoutStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { projectPath } from '../project.ts';

const stopGraceMs = 3000;

function killGroup({ pid }: ChildProcessWithoutNullStreams): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is already empty.
  }
}

/** Starts a program that ends when this process does. Close its `stdin` to stop it. */
export function spawnTethered(
  program: string,
  programArguments: string[],
  options: SpawnOptionsWithoutStdio = {},
): ChildProcessWithoutNullStreams {
  const command = [projectPath('bin/tether.js'), program, ...programArguments];
  // A group of its own, so that Ctrl+C reaches only the server, which then stops its children in order.
  const child = spawn(process.execPath, command, { ...options, detached: true });
  // A failure to start is an event, and would end this process if the caller were not yet listening.
  child.on('error', () => {});
  if (!child.stdin) throw new Error(`${basename(program)} could not be started: too many files are open`);
  child.stdin.on('error', () => {});
  // The tether may itself be frozen or killed, which leaves its program in the group.
  let force: NodeJS.Timeout | undefined;
  child.stdin.on('finish', () => {
    force = setTimeout(killGroup, stopGraceMs, child).unref();
  });
  child.on('exit', () => {
    clearTimeout(force);
    killGroup(child);
  });
  return child;
}

/** Runs a program to its end and gives its output. A failure's message is the last line that it printed. */
export async function run(program: string, programArguments: string[], options?: SpawnOptionsWithoutStdio) {
  const child = spawnTethered(program, programArguments, options);
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      printed[name] += text;
    });
  }
  const [code] = await once(child, 'close');
  if (code === 0) return printed.stdout;
  const lastLine = (printed.stderr || printed.stdout).trim().split('\n').at(-1);
  throw new Error(`${basename(program)} failed: ${lastLine || `exit code ${code}`}`);
}
