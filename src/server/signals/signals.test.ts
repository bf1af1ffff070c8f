import { getEventListeners, once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { firstOf, within } from './index.ts';

setFlagsFromString('--expose-gc');
const collect = () => nextTurn().then(runInNewContext('gc'));

test('uses that overlap leave nothing on a signal that lives on', async () => {
  const { signal } = new AbortController();
  const uses = Array.from({ length: 100 }, () => firstOf(signal));
  await collect();
  for (const use of uses) use.abort();
  await within(60_000, signal, async () => {});
  await expect(within(60_000, signal, () => Promise.reject(new Error('refused')))).rejects.toThrow('refused');
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('the first cause gives its reason, whether it aborted before or after', () => {
  const later = new AbortController();
  const over = firstOf(undefined, later.signal);
  later.abort('later');
  expect([over.signal.reason, firstOf(AbortSignal.abort('before')).signal.reason]).toEqual(['later', 'before']);
});

test('a time limit outlives a collection', async () => {
  const limited = within(200, new AbortController().signal, (signal) => once(signal, 'abort'));
  await collect();
  expect(await limited).toMatchObject([{ type: 'abort' }]);
});

test("no code on Node joins signals in Node's own ways", () => {
  const leaky = readdirSync('src', { recursive: true })
    .filter((file) => /^(?!web|server.signals).*\.ts$/.test(file))
    .filter((file) =>
      /AbortSignal\.any|addEventListener\([^;]*,\s*\{\s*signal\b[^;]*\}/.test(readFileSync(`src/${file}`, 'utf8')),
    );
  expect(leaky).toEqual([]);
});
