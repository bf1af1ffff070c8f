import { expect, test } from 'vitest';
import { deviceEndpoints } from './devices.ts';
import { compactRequest, distanceMetres, isVersionAtLeast, toHttpRequest } from './request-helpers.ts';

test.each([
  [{ a: '', b: [], c: 0, d: false, e: [1, 2], f: undefined }, false, { c: 0, d: false, e: '1,2' }],
  [{ a: '', b: [] }, true, { a: '', b: '' }],
])('compacts %j (keeping empties: %s)', (fields, keepEmpty, expected) => {
  expect(compactRequest(fields, { keepEmpty })).toStrictEqual(expected);
});

test('input is spread over path, query and body', () => {
  expect(toHttpRequest(deviceEndpoints.listDevices, { search: 'a&b', areaId: '' }).url).toBe(
    '/v4/devices?search=a%26b',
  );
  expect(toHttpRequest(deviceEndpoints.updateDevice, { id: 7, password: '' })).toEqual({
    method: 'PUT',
    url: '/api/device/v2/7/info',
    body: { password: '' },
  });
});

test.each([
  ['V1.8.5', 'V1.8.5', true],
  ['V1.10.0', 'V1.8.5', true],
  ['V1.8', 'V1.8.5', false],
  ['v2', 'V1.8.5', true],
  [undefined, 'V1.8.5', false],
  ['V1.8.5', '', false],
  ['11.8.5', 'V1.8.5', false],
])('%s is at least %s: %s', (version, least, expected) => {
  expect(isVersionAtLeast(version, least)).toBe(expected);
});

test.each([
  [{ longitude: 0, latitude: 0 }, { longitude: 0, latitude: 1 }, 111_195],
  [{ longitude: 179.5, latitude: 60 }, { longitude: -179.5, latitude: 60 }, 55_597],
  [{ longitude: 116, latitude: null }, { longitude: 117, latitude: 40 }, 0],
])('from %j to %j is %d m', (from, to, metres) => {
  expect(Math.round(distanceMetres(from, to))).toBe(metres);
});
