import Sqlite from 'better-sqlite3';
import { type Dialect, SqliteDialect, type SqliteStatement } from 'kysely';
import { LRUCache } from 'lru-cache';
import { TransactionalSqliteAdapter } from './migrate.ts';

/** The driver's own row objects take nearly twice as long as arrays that are given their names here. */
function readingArrays(statement: Sqlite.Statement<unknown[], unknown[]>): SqliteStatement {
  if (!statement.reader) return statement;
  const names = statement
    .raw()
    .columns()
    .map(({ name }) => name);
  function toRow(cells: unknown[]) {
    const row: Record<string, unknown> = {};
    let index = 0;
    for (const name of names) row[name] = cells[index++];
    return row;
  }
  return {
    reader: true,
    run: (values) => statement.run(values),
    all: (values) => statement.all(values).map(toRow),
    *iterate(values) {
      for (const cells of statement.iterate(values)) yield toRow(cells);
    },
  };
}

export function sqlite(file: string): Dialect {
  const dialect = new SqliteDialect({
    async database() {
      const database = new Sqlite(file);
      database.pragma('journal_mode = WAL');
      database.pragma('synchronous = FULL');
      database.pragma('foreign_keys = ON');
      // Up to 128 MB, as it is needed. An index that fits is scanned twice as fast.
      database.pragma('cache_size = -131072');
      // Preparing a statement often takes longer than running it. Long ones are bulk inserts, and seldom come again.
      const statements = new LRUCache<string, SqliteStatement>({
        maxSize: 500_000,
        maxEntrySize: 5000,
        sizeCalculation: (_, sql) => sql.length,
      });
      return {
        close: () => database.close(),
        prepare(sql: string) {
          // A statement remembers its columns' names.
          if (/^\s*(alter|drop) /i.test(sql)) statements.clear();
          const statement = statements.get(sql) ?? readingArrays(database.prepare(sql));
          statements.set(sql, statement);
          return statement;
        },
      };
    },
  });
  return Object.assign(dialect, { createAdapter: () => new TransactionalSqliteAdapter() });
}
