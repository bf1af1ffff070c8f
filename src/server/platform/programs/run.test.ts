import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const script = `
  import { closeSync, openSync } from 'node:fs';
  import { run } from '${new URL('run.ts', import.meta.url)}';
  const held = [];
  try { for (;;) held.push(openSync('/dev/null')); } catch {}
  const refusal = await run('echo', ['first']).catch(({ message }) => message);
  for (const file of held) closeSync(file);
  console.log(refusal, await run('echo', ['second']));
`;

test('a shortage of files fails one program, and not the process that started it', async () => {
  const node = [process.execPath, '--import', 'tsx', '--input-type', 'module', '--eval', script];
  const { stdout } = await promisify(execFile)('sh', ['-c', 'ulimit -n 200 && exec "$@"', 'sh', ...node]);
  expect(stdout.trim()).toBe('echo could not be started: too many files are open second');
});
