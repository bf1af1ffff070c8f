import { posix } from 'node:path';

/**
 * What each part may import, besides itself, the contract and, on Node, `signals`. The longest matching name is a file's part.
 * Cycles are the linter's to find.
 */
const mayImport: Record<string, string[]> = {
  'src/contract': [],
  'src/simulator': ['src/server/protocols', 'src/server/platform'],
  'src/edge': [
    'src/server/cameras',
    'src/server/media',
    'src/server/vision',
    'src/server/protocols',
    'src/server/platform',
  ],

  'src/server': [
    'src/edge',
    'src/server/demo',
    'src/server/upkeep',
    'src/server/features',
    'src/server/media',
    'src/server/protocols',
    'src/server/platform',
  ],
  'src/server/demo': ['src/edge', 'src/server/features', 'src/server/platform', 'src/simulator'],
  'src/server/upkeep': ['src/server/features', 'src/server/media', 'src/server/platform'],
  'src/server/features': [
    'src/server/cameras',
    'src/server/media',
    'src/server/vision',
    'src/server/protocols',
    'src/server/platform',
  ],
  'src/server/cameras': ['src/server/media', 'src/server/protocols', 'src/server/platform'],
  'src/server/media': ['src/server/protocols', 'src/server/platform'],
  'src/server/vision': ['src/server/platform'],
  'src/server/protocols': [],
  'src/server/platform': [],
  'src/server/signals': [],

  'src/web': ['src/web/app', 'src/web/ui'],
  'src/web/app': ['src/web/features', 'src/web/map', 'src/web/api', 'src/web/ui'],
  'src/web/features': ['src/web/map', 'src/web/player', 'src/web/charts', 'src/web/grid', 'src/web/api', 'src/web/ui'],
  'src/web/map': ['src/web/ui'],
  'src/web/player': ['src/web/ui'],
  'src/web/charts': ['src/web/ui'],
  'src/web/grid': ['src/web/ui'],
  'src/web/api': ['src/web/ui'],
  'src/web/ui': ['themes'],
  themes: [],
};

const contractPackages = ['zod', 'gcoord', '@turf/boolean-point-in-polygon'];

const partsLongestFirst = Object.keys(mayImport).sort((a, b) => b.length - a.length);
const partOf = (path: string) => partsLongestFirst.find((part) => path.startsWith(`${part}/`));
const featureOf = (path: string) => /^src\/\w+\/features\/[^/]+/.exec(path)?.[0];

/** Why a file may not import what it does, or undefined if it may. */
export function judgeImport(file: string, specifier: string): string | undefined {
  const part = partOf(file);
  if (!part) return 'its folder has no import rule';
  if (/\/(utils|common|helpers)\//.test(file)) return 'no folder is called utils, common or helpers';
  if (!specifier.startsWith('.')) {
    if (part === 'src/contract' && !contractPackages.includes(specifier))
      return 'the contract imports only zod and geometry';
    if (part.startsWith('src/web') && specifier.startsWith('node:')) return 'the browser has no Node modules';
    return undefined;
  }

  const target = posix.join(posix.dirname(file), specifier);
  const targetPart = partOf(target) ?? target;
  const isOnNode = /^src\/(server|edge|simulator)/.test(part);
  const shared = ['src/contract', ...(isOnNode ? ['src/server/signals'] : [])];
  if (![part, ...shared, ...(mayImport[part] ?? [])].includes(targetPart))
    return `${part} may not import ${targetPart}`;
  const feature = featureOf(target);
  if (feature && feature !== featureOf(file) && target !== `${feature}/index.ts`) {
    return `${feature} is reached only through its index.ts`;
  }
  return undefined;
}
