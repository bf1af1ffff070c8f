import { type Endpoint, pathParameterPattern, pathParameters } from './endpoint.ts';
import { earthRadiusMetres } from './geometry.ts';

type Fields = Record<string, unknown>;

/** Drops empty strings and empty arrays unless asked to keep them, and joins arrays with commas. */
export function compactRequest(fields: Fields, { keepEmpty = false } = {}): Fields {
  const entries = Object.entries(fields)
    .map(([name, value]) => [name, Array.isArray(value) ? value.join(',') : value] as const)
    .filter(([, value]) => value !== undefined && (keepEmpty || value !== ''));
  return Object.fromEntries(entries);
}

/** Turns an endpoint's flat input into the address and body that go on the wire. */
export function toHttpRequest({ method, path, uploadMegabytes }: Endpoint, { file, ...input }: Fields) {
  const inPath = pathParameters(path);
  const rest = Object.fromEntries(Object.entries(input).filter(([name]) => !inPath.includes(name)));
  const url = path.replace(pathParameterPattern, (_, name: string) => encodeURIComponent(String(input[name])));
  if (method !== 'GET' && !uploadMegabytes) return { method, url, body: rest };
  const pairs = Object.entries(compactRequest(rest)).map(([name, value]): [string, string] => [name, String(value)]);
  const body = file instanceof Blob ? formWith(file) : undefined;
  return { method, url: pairs.length > 0 ? `${url}?${new URLSearchParams(pairs)}` : url, body };
}

function formWith(file: Blob): FormData {
  const form = new FormData();
  form.set('file', file);
  return form;
}

/** Compares versions such as `V1.8.5`. False when either is missing or has another form. */
export function isVersionAtLeast(version?: string | null, least?: string | null): boolean {
  const [actual, wanted] = [version, least].map((value) =>
    value && /^\D\d+(\.\d+)*$/.test(value) ? value.slice(1).split('.').map(Number) : undefined,
  );
  if (!actual || !wanted) return false;
  for (let index = 0; index < Math.max(actual.length, wanted.length); index++) {
    const difference = (actual[index] ?? 0) - (wanted[index] ?? 0);
    if (difference !== 0) return difference > 0;
  }
  return true;
}

interface Coordinates {
  longitude?: number | null;
  latitude?: number | null;
}

/** Great-circle distance; 0 when any coordinate is missing. */
export function distanceMetres(from: Coordinates, to: Coordinates): number {
  if (from.longitude == null || from.latitude == null || to.longitude == null || to.latitude == null) return 0;
  const radians = Math.PI / 180;
  const haversine = (degrees: number) => Math.sin((degrees * radians) / 2) ** 2;
  const narrowing = Math.cos(from.latitude * radians) * Math.cos(to.latitude * radians);
  const sum = haversine(to.latitude - from.latitude) + narrowing * haversine(to.longitude - from.longitude);
  return 2 * earthRadiusMetres * Math.asin(Math.sqrt(sum));
}
