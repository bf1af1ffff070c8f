import { expect, test } from 'vitest';
import { calls, isForPlatform, isRead, isThorough, onlyReads, usesUp } from '../support/sweep/calls.ts';
import { sampleOf } from '../support/sweep/fields.ts';
import { inputsOf } from '../support/sweep/inputs.ts';
import { oddValuesFor, onTheWire } from '../support/sweep/odd-values.ts';
import { isAddress } from '../support/sweep/samples.ts';
import { furnishedServer } from '../support/sweep/server.ts';
import { addSite, nextAddress } from '../support/sweep/site.ts';

const { server, platform, furnish } = await furnishedServer();
const site = await furnish(await addSite(platform, { mark: 'odd' }));
/** Calls about a merchant may sign its users out, so they get another. */
const spare = await addSite(platform, { mark: 'spare' });

async function callerOf(call) {
  if (call.name === 'report') return site.rows.counterSecret;
  if (call.access === 'screen') return site.rows.screenToken;
  if (call.access === 'account' || call.name === 'switchTenantLogin')
    return (await (await server.addTenant()).addUser()).token;
  if (/registerAnalyser|readAssignments/.test(call.name)) return site.rows.apiKeyToken;
  return (isForPlatform(call) ? site.admin : site.user).token;
}

/** Whether a request gets past the schema, or breaks it. */
function passes(call, { read }) {
  try {
    return call.input.safeParse(read).success;
  } catch {
    return true;
  }
}

/** Every value that the schema lets through, since those reach the handler. Of the rest, `npm test` takes a changing one. */
function* trialsOf(call) {
  const rows = { ...site.rows, ...(isForPlatform(call) && { tenant: spare.rows.tenant }) };
  const inputs = () => inputsOf(call, site, rows);
  const { least, fields, sample } = inputs();
  yield { what: 'a valid input', ...onTheWire(call, least) };
  for (const [index, field] of fields.entries()) {
    const refused = [];
    for (const [name, value] of oddValuesFor(field, sampleOf(field.schema, field.trail, sample))) {
      const [what, request] = [`${field.trail}: ${name}`, onTheWire(call, field.inputWith(value))];
      if (!request) continue;
      // No address may lead anywhere but to the sink, and row 1 may be the caller's own.
      const isBarred = isAddress(field.name) || (field.kind && /^(least|true)$/.test(name));
      if (!passes(call, request)) refused.push({ what, ...request });
      // With new samples, since a name that is taken would end the call early.
      else if (!isBarred) yield { what, ...onTheWire(call, inputs().fields[index].inputWith(value)) };
    }
    if (isThorough) yield* refused;
    else if (refused.length > 0) yield refused[(index + call.path.length) % refused.length];
  }
}

/** `npm test` has time for the valid input and one in so many of the rest. */
const stride = isThorough ? 1 : 7;

async function sweep(call) {
  const faults = [];
  const chosen = [...trialsOf(call)].filter((_, index) => index === 0 || (index - 1) % stride === 0);
  for (const { what, url, body } of chosen) {
    const headers = { authorization: `Bearer ${await callerOf(call)}`, 'x-forwarded-for': nextAddress() };
    if (typeof body === 'string') headers['content-type'] = 'application/json';
    const response = await fetch(server.url + url, { method: call.method, headers, body });
    const text = await response.text();
    // A caller who is signed out would make the rest of the sweep prove nothing.
    const isSignedOut = response.status === 401 && call.access !== 'public';
    if (response.status !== 500 && !isSignedOut) continue;
    const { requestId } = JSON.parse(text);
    const logged = server.logged.find((line) => line.includes(requestId) && line.includes('"err"'));
    faults.push(`${what} gave ${logged ? JSON.parse(logged).err.message : text}`);
  }
  return faults;
}

const reads = calls.filter(onlyReads);
const changes = calls.filter((call) => !onlyReads(call) && !usesUp(call));
const removals = calls.filter((call) => !onlyReads(call) && usesUp(call)).toReversed();

test.each([...reads, ...changes])('$name takes odd values in each field', async (call) => {
  expect(await sweep(call)).toEqual([]);
});

test('what was stored from them can still be read', async () => {
  for (const call of calls.filter(isRead)) {
    const { status, body } = await site.callerOf(call).send(call, inputsOf(call, site).least);
    expect.soft(status, call.name).not.toBe(500);
    if (status === 200) expect.soft(call.output.safeParse(body.data).error, call.name).toBeUndefined();
  }
});

test.each(removals)('$name takes odd values in each field', async (call) => {
  expect(await sweep(call)).toEqual([]);
});

test('no job failed on them either', () => {
  const errors = server.logged.map((line) => JSON.parse(line)).filter(({ level }) => level === 'error');
  expect(errors.filter(({ reqId }) => !reqId).map(({ msg, err }) => `${msg}: ${err?.message}`)).toEqual([]);
});
