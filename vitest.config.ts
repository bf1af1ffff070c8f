import { defineConfig } from 'vitest/config';

// Generous, because they only end a hang. No test asserts how long something took.
const patient = { testTimeout: 90_000, hookTimeout: 90_000, expect: { poll: { timeout: 45_000, interval: 100 } } };

// Loading the server anew for each file would take a third of the time.
const shared = { ...patient, isolate: false };

/** Every API test runs on PostgreSQL, the stricter. These lean on SQL, so they always run on SQLite too. */
const onBoth =
  'alarms,alarm-figures,areas,counting,device-batches,devices,health,merchants,operation-logs,outages,recording,relations,reporters,scene-labels,sign-in,site,views';

export default defineConfig(({ mode }) => ({
  test: {
    // Much of their time is spent waiting for real video, so there are more workers than cores.
    maxWorkers: 4,
    // Few, since each project loads the server anew in every worker.
    projects: [
      {
        test: {
          ...shared,
          name: 'sqlite',
          include: [
            '{src,scripts}/**/*.test.ts',
            'tests/{media,process,endurance}/*.test.ts',
            `tests/api/${mode === 'all' ? '*' : `{${onBoth}}`}.test.ts`,
          ],
        },
      },
      {
        test: {
          ...shared,
          name: 'postgres',
          include: ['tests/api/*.test.ts', `tests/cluster/${mode === 'all' ? '*' : '{nodes,upkeep}'}.test.ts`],
          globalSetup: 'tests/support/postgres.ts',
        },
      },
    ],
  },
}));
