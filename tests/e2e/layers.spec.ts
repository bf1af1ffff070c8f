import { expect } from '@playwright/test';
import { alarmEndpoints } from '../../src/contract/alarms.ts';
import { areaEndpoints } from '../../src/contract/areas.ts';
import { nodeEndpoints } from '../../src/contract/nodes.ts';
import { postEvent } from '../support/alarms.ts';
import { signIn } from '../support/client.ts';
import { addCamera } from '../support/server.ts';
import { boundaryOf, square } from '../support/shapes.ts';
import { colourAt, enter, mapAt, mapCentre, shot, test } from './fixtures.ts';

test.use({ baseURL: undefined });

/** Far from the demo's city, where the ground has one colour. */
const location = { longitude: 110, latitude: 31.2 };

/** How much brighter the map is at some pixels left of its centre than at its left edge. */
async function glowAt(page, pixels: number) {
  const { x, y } = await mapCentre(page);
  const brightness = async (at) => (await colourAt(page, { x: at, y })).reduce((sum, part) => sum + part);
  return (await brightness(x - pixels)) - (await brightness(2));
}

test('heat is painted round a camera that has had an alarm', { tag: '@painted' }, async ({ page, site }) => {
  const { id } = await postEvent(site.api, await addCamera(site.api, { location }));
  // An open alarm would pulse in the same place.
  for (const alarmState of [2, 4]) await site.api.call(alarmEndpoints.changeAlarmState, { id, alarmState });
  await enter(page, 'demo', `${mapAt(site.url, location, 12)}&heat=1`);
  await expect.poll(() => glowAt(page, 20)).toBeGreaterThan(40);
  expect(await glowAt(page, 80)).toBe(0);
  await shot(page, 'heat');
});

test("a cluster's region is painted on the scheduling map", { tag: '@painted' }, async ({ page, site }) => {
  const admin = await signIn(site.url, 'admin');
  await admin.call(nodeEndpoints.addCluster, { name: '华中', location, radiusKm: 8 });
  await enter(page, 'admin', `${site.url}/vms/globalScheduling`);
  await expect(page.getByRole('button', { name: /华中/ })).toBeInViewport();
  await expect.poll(() => glowAt(page, 20)).toBeGreaterThan(20);
  await shot(page, 'regions');
});

test("an area's border is painted, and again on another theme's map", { tag: '@painted' }, async ({ page, site }) => {
  const { id } = await site.api.call(areaEndpoints.createArea, { name: '东区' });
  // With no device, a notice would cover the middle of the map.
  await addCamera(site.api, { location: { ...location, longitude: 110.5 } });
  // The area's west side runs through the middle of the map.
  const boundary = boundaryOf(square(location.longitude, location.latitude - 0.5));
  await site.api.call(areaEndpoints.updateArea, { id, boundary });
  await enter(page, 'demo', mapAt(site.url, location, 12));
  await expect.poll(() => glowAt(page, 0)).toBeGreaterThan(60);
  await shot(page, 'border-dark');

  await page.getByRole('button', { name: '用户菜单' }).hover();
  await page.getByText('浅色').click();
  await expect.poll(() => glowAt(page, 0)).toBeLessThan(-60);
  expect(await glowAt(page, 20)).toBe(0);
  await shot(page, 'border-light');
});
