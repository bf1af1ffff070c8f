import { sql } from 'kysely';
import pg from 'pg';
import { expect, inject, onTestFinished, test } from 'vitest';
import { areaEndpoints } from '../../src/contract/areas.ts';
import { gbEndpoints } from '../../src/contract/gb.ts';
import { detailOf, newId, sipPassword } from '../support/gb.ts';
import { rawPeer } from '../support/raw-sip.ts';
import { serverForFile } from '../support/server.ts';

const postgresUrl = inject('postgresUrl');
const server = await serverForFile();
const user = await (await server.addTenant()).addUser();
let count = 0;
const write = () => user.outcome(areaEndpoints.createArea, { name: `Area ${count++} `.padEnd(30, '字') });

/** Gives the function that ends the outage. */
async function takeDatabaseAway() {
  const name = new URL(server.flags.databaseUrl).pathname.slice(1);
  const admin = new pg.Client(`${postgresUrl}/postgres`);
  await admin.connect();
  onTestFinished(() => admin.end());
  await admin.query(`alter database ${name} allow_connections false`);
  await admin.query('select pg_terminate_backend(pid) from pg_stat_activity where datname = $1', [name]);
  await expect.poll(write).toBe('databaseDown');
  return () => admin.query(`alter database ${name} allow_connections true`);
}

async function addGbPeer() {
  const gbId = newId();
  const { id } = await user.call(gbEndpoints.addGbDevice, { name: 'Gate', gbId, password: sipPassword });
  return { id, peer: await rawPeer(server.gb.port, gbId) };
}

test.runIf(postgresUrl)('a database that is away is named to callers, and serves again by itself', async () => {
  const bringBack = await takeDatabaseAway();
  await bringBack();
  await expect.poll(write).toBe('ok');
});

test.runIf(postgresUrl)('a device that left meanwhile is offline, and one that came is subscribed to', async () => {
  const [leaver, comer] = [await addGbPeer(), await addGbPeer()];
  await leaver.peer.register();
  await expect.poll(() => detailOf(user, leaver.id)).toMatchObject({ status: 1 });

  const bringBack = await takeDatabaseAway();
  server.logged.length = 0;
  await leaver.peer.register({ expires: 0 });
  await comer.peer.register();
  for (const failure of ['storing camera status failed', 'a greeting failed'])
    await expect.poll(() => server.logged.join()).toContain(failure);
  await bringBack();
  await expect.poll(write).toBe('ok');

  await expect.poll(() => detailOf(user, leaver.id)).toMatchObject({ offlineReason: 'registrationEnded' });
  server.clock.aheadMs += 31_000;
  expect(await comer.peer.next(/^SUBSCRIBE.*<CmdType>Alarm</s)).toContain('Event: presence');
});

test.runIf(!postgresUrl)('a database with no room is named to callers, and serves again once it has some', async () => {
  // SQLite takes this for the size that it has now.
  await sql`pragma max_page_count = 1`.execute(server.db);
  let outcome = 'ok';
  while (outcome === 'ok') outcome = await write();
  expect(outcome).toBe('dataDiskFull');
  await sql`pragma max_page_count = 1000000`.execute(server.db);
  expect(await write()).toBe('ok');
});
