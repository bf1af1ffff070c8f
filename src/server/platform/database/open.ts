import { join } from 'node:path';
import {
  CamelCasePlugin,
  type Dialect,
  HandleEmptyInListsPlugin,
  Kysely,
  PostgresDialect,
  replaceWithNoncontingentExpression,
} from 'kysely';
import pg from 'pg';
import { DatabaseAway, messageOf, StartupError } from '../errors.ts';
import type { Log } from '../log.ts';
import { migrate } from './migrate.ts';
import type { Database, Tables } from './schema.ts';
import { sqlite } from './sqlite.ts';

function openPool(connectionString: string, log: Log, max = 10): pg.Pool {
  // Times and counts are 64-bit columns, but fit a number, which is how SQLite gives them.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  // With the system's own delay, a query to a host that has lost power would wait for two hours.
  const probing = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
  const pool = new pg.Pool({ connectionString, types, max, connectionTimeoutMillis: 5000, ...probing });
  // A dropped connection is an event, and would end the process if nothing listened.
  pool.on('connect', (client) => client.on('error', (err) => log.warn({ err }, 'database connection lost')));
  pool.on('error', () => {});
  return pool;
}

function postgres(connectionString: string, log: Log): Dialect {
  const pool = openPool(connectionString, log);
  // Marked here, since a refused connection looks the same whoever refused it.
  const connect = () => pool.connect().catch((error: unknown) => Promise.reject(new DatabaseAway(messageOf(error))));
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } });
}

interface Whereabouts {
  data: string;
  databaseUrl?: string;
}

export const sqliteFileIn = (dataFolder: string) => join(dataFolder, 'lookout.db');

/** The database as it is. */
export function connectDatabase({ data, databaseUrl }: Whereabouts, log: Log): Database {
  const dialect = databaseUrl ? postgres(databaseUrl, log) : sqlite(sqliteFileIn(data));
  // SQLite takes `in ()`, which PostgreSQL calls a syntax error.
  const emptyLists = databaseUrl
    ? [new HandleEmptyInListsPlugin({ strategy: replaceWithNoncontingentExpression })]
    : [];
  return new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin(), ...emptyLists] });
}

/** Opens the database and brings its tables up to date. */
export async function openDatabase(where: Whereabouts, log: Log): Promise<Database> {
  const db = connectDatabase(where, log);
  try {
    await migrate(db);
    return db;
  } catch (error) {
    await db.destroy().catch(() => {});
    throw error instanceof StartupError
      ? error
      : new StartupError(`The database cannot be opened: ${messageOf(error)}`);
  }
}

/** For socket.io's adapter, which never gives back the connection that it listens on if that one breaks. */
export function openPushPool(connectionString: string, log: Log): pg.Pool {
  // One to listen and one to send. Pushes that are sent over several overtake each other.
  const [pool, lent] = [openPool(connectionString, log, 2), new Set<pg.PoolClient>()];
  pool.on('acquire', (client) => lent.add(client)).on('release', (_, client) => lent.delete(client));
  return pool.on('connect', (client) => client.on('end', () => lent.has(client) && client.release(true)));
}
