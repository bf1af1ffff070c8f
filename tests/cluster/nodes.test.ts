import pg from 'pg';
import { afterAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { alarmEndpoints as alarms } from '../../src/contract/alarms.ts';
import { analysisEndpoints } from '../../src/contract/analysis.ts';
import { buildingEndpoints } from '../../src/contract/buildings.ts';
import { deviceEndpoints } from '../../src/contract/devices.ts';
import { downloadEndpoints } from '../../src/contract/downloads.ts';
import { liveEndpoints } from '../../src/contract/live.ts';
import { nodeEndpoints } from '../../src/contract/nodes.ts';
import { recordingEndpoints as recordings } from '../../src/contract/recordings.ts';
import { ruleEndpoints } from '../../src/contract/rules.ts';
import { systemAlarmEndpoints } from '../../src/contract/system-alarms.ts';
import { blank, fileOf } from '../support/captures.ts';
import { keepPosting, keepWatching, startCluster } from '../support/cluster.ts';
import { lookout } from '../support/command.ts';
import { addGbDevice, streamOf, watchForTest } from '../support/gb.ts';
import { freePorts } from '../support/ports.ts';
import { countDecodedFrames } from '../support/viewer.ts';

const site = await startCluster(inject('postgresUrl'), 4);
afterAll(() => site?.remove());

// Each test takes the installation as the last one left it.
describe.skipIf(!site)('several nodes', { timeout: 180_000 }, () => {
  const { nodes, admin, user, camera, deviceIds, listNodes, userAt, states } = site ?? {};
  const placed = async () =>
    Object.values(await listNodes())
      .filter(({ roles }) => roles.includes('media'))
      .sort((a, b) => a.name.localeCompare(b.name))
      .map(({ media }) => media.placed);
  const untilRecording = () =>
    expect.poll(async () => [await states(), await camera.readers()]).toEqual([Array(4).fill('recording'), 4]);
  const footageOf = async (id) =>
    (await user.call(recordings.listRecordings, { id, startTime: 0, endTime: Date.now() })).list;
  const leads = async () => Object.values(await listNodes()).flatMap(({ name, isLead }) => (isLead ? name : []));

  test('cameras are shared out and pulled once, and either API node shows all', async () => {
    await untilRecording();
    expect([await placed(), await leads()]).toEqual([[2, 2], ['api-1']]);
    const [one, other] = [await streamOf(userAt('api-1'), deviceIds[0]), await streamOf(user, deviceIds[0])];
    await Promise.all([one, other].map(({ flvUrl }) => watchForTest(flvUrl).frames(10)));
    expect([await countDecodedFrames(other.m3u8Url, 5), await camera.readers()]).toEqual([5, 4]);
    const playlist = await (await fetch(one.m3u8Url)).text();
    const track = await fetch(`${nodes['api-2'].url}/live/hls/${playlist.trim().split('\n').at(-1)}`);
    expect(await track.text(), 'a balancer may send a viewer anywhere').toContain('#EXTINF');

    const { heard, socket } = await user.listen();
    onTestFinished(() => void socket.close());
    const event = { eventId: 'first', deviceId: deviceIds[0], taskType: 7, alarmTime: Date.now() };
    const [{ id }, again] = await Promise.all([userAt('api-1'), user].map((at) => at.call(alarms.postEvent, event)));
    await userAt('api-1').call(alarms.postEvent, { ...event, eventId: 'second', taskType: 5 });
    await user.call(deviceEndpoints.updateDevice, { id: deviceIds[0], name: 'Renamed' });
    expect(again.id).toBe(id);
    await expect.poll(() => heard.filter((one) => one.event === 'alarm').length).toBe(2);
    await expect.poll(() => heard).toContainEqual(expect.objectContaining({ event: 'device_saved', name: 'Renamed' }));
    await expect.poll(() => user.call(alarms.alarmDetail, { id })).toMatchObject({ clip: { state: 'ready' } });

    expect(await userAt('media-1').outcome(deviceEndpoints.listDevices)).toBe('notAnApiNode');
    const call = await fetch(`${nodes['media-1'].url}/cluster/v1/calls/photograph`, {
      method: 'POST',
      headers: { 'x-lookout-node': 'a.b' },
    });
    expect(call.status, 'only nodes may call nodes').toBe(404);
  });

  test("a drained node gives up its work, and a region's cameras go to its own nodes", async () => {
    const { id } = (await listNodes())['media-1'];
    await admin.call(nodeEndpoints.drainNode, { id });
    await expect
      .poll(listNodes)
      .toMatchObject({ 'media-1': { state: 'drained' }, 'media-2': { media: { placed: 4 } } });
    await untilRecording();
    await admin.call(nodeEndpoints.drainNode, { id, isDraining: false });

    const region = { name: 'East', location: { longitude: 121.5, latitude: 39.9 }, radiusKm: 50, nodeIds: [id] };
    const cluster = await admin.call(nodeEndpoints.addCluster, region);
    await expect.poll(() => admin.call(nodeEndpoints.rebalance).then(placed)).toEqual([1, 3]);
    expect((await admin.call(nodeEndpoints.listAllocations, { nodeId: id })).list).toMatchObject([
      { deviceId: deviceIds[0], regionId: cluster.id },
    ]);
    await admin.call(nodeEndpoints.deleteCluster, cluster);
    await expect.poll(() => admin.call(nodeEndpoints.rebalance).then(placed)).toEqual([2, 2]);
    await untilRecording();
  });

  test('when the lead and a media node are killed under load, no alarm is lost or doubled, and video comes back', async () => {
    const doomed = (await listNodes())['media-1'];
    const { list: orphans } = await admin.call(nodeEndpoints.listAllocations, { nodeId: doomed.id });
    const both = [userAt('api-1'), user];
    const [viewers, load] = [deviceIds.map((id) => keepWatching(both, id)), keepPosting(both, deviceIds)];
    onTestFinished(() => void Promise.all([load, ...viewers].map((one) => one.stop())));
    await expect.poll(() => viewers.every(({ firstFrameAt }) => firstFrameAt) && load.count() > 20).toBe(true);
    await expect.poll(async () => (await footageOf(deviceIds[0])).length).toBeGreaterThan(0);

    const killedAt = Date.now();
    await Promise.all([nodes['api-1'].stop('SIGKILL'), nodes['media-1'].stop('SIGKILL')]);
    await expect.poll(() => Promise.all([leads(), placed()]).catch(() => 'restarting')).toEqual([['api-2'], [0, 4]]);
    await expect.poll(() => viewers.every(({ firstFrameAt }) => firstFrameAt > killedAt)).toBe(true);
    await untilRecording();

    const sent = await load.stop();
    const { list } = await user.call(alarms.listAlarms, { taskType: 22, size: 1000 });
    expect(list.reduce((sum, { repeatCount }) => sum + repeatCount, 0)).toBe(sent);
    const downOnes = async () =>
      (await admin.call(systemAlarmEndpoints.listSystemAlarms)).list
        .flatMap(({ kind, subjectName }) => (kind === 'nodeDown' ? subjectName : []))
        .sort();
    await expect.poll(downOnes).toEqual(['api-1', 'media-1']);

    const id = orphans[0].deviceId;
    const footage = await footageOf(id);
    const [{ from, duration, objectSignUrl }] = footage;
    expect(await countDecodedFrames(objectSignUrl, 15)).toBe(15);
    const period = { id, startTime: from + 1000 * duration - 60_000, endTime: from + 1000 * duration };
    expect(await countDecodedFrames((await user.call(recordings.recordingPlayback, period)).m3u8Url, 15)).toBe(15);
    expect(
      await countDecodedFrames((await user.call(downloadEndpoints.downloadRecording, period)).objectSignUrl, 15),
    ).toBe(15);
  });

  test('pushes cross nodes again however often their connections to the database break', async () => {
    const client = new pg.Client(site.variables.LOOKOUT_DATABASE_URL);
    await client.connect();
    onTestFinished(() => client.end());
    const listeners = "from pg_stat_activity where datname = current_database() and query like 'LISTEN%'";
    for (let breaks = 0; breaks < 5; breaks++) {
      await client.query(`select pg_terminate_backend(pid, 5000) ${listeners}`);
      await expect.poll(async () => (await client.query(`select pid ${listeners}`)).rowCount).toBe(2);
    }
    const { heard, socket } = await user.listen();
    onTestFinished(() => void socket.close());
    await user.call(alarms.postEvent, {
      eventId: 'late',
      deviceId: deviceIds[1],
      taskType: 7,
      alarmTime: Date.now() - 22_000,
    });
    await expect
      .poll(() => heard.some(({ event, clip }) => event === 'alarm_changed' && clip.state === 'ready'), {
        message: 'the media node cuts the clips',
      })
      .toBe(true);
  });

  test("a deleted camera's footage leaves the store", async () => {
    const { channelId } = await streamOf(user, deviceIds[0]);
    const keys = async () =>
      (await site.s3.keys()).filter((key) => key.startsWith('footage/') && key.split('/')[2] === String(channelId));
    expect(await keys()).not.toEqual([]);
    await user.call(deviceEndpoints.deleteDevice, { id: deviceIds[0] });
    await expect.poll(keys).toEqual([]);
  });

  test('a SIP node takes the lead with the uploaded files, and its devices play and are analysed through the others', async () => {
    const hall = {
      name: 'Hall',
      location: { longitude: 116.4, latitude: 39.9 },
      widthMetres: 100,
      depthMetres: 50,
      rotationDegrees: 0,
    };
    const [floor] = (await user.call(buildingEndpoints.createBuilding, { ...hall, floors: [{ name: '1F' }] })).floors;
    await user.call(buildingEndpoints.uploadFloorPlan, { id: floor.id, file: fileOf(await blank()) });
    await expect.poll(site.s3.keys).toContainEqual(expect.stringMatching(/^mirror\/files\//));
    const { port } = await freePorts('port');
    await site.add('sip-1', 'sip,vision', '--sip-port', String(port));
    const isLeading = (name) =>
      fetch(`${nodes[name].url}/healthz?lead`).then(
        ({ status }) => status,
        () => 0,
      );
    await expect
      .poll(async () => [
        await isLeading('sip-1'),
        await isLeading('api-2'),
        await user.outcome(buildingEndpoints.listBuildings).catch(() => 'away'),
      ])
      .toEqual([200, 503, 'ok']);
    expect((await user.call(buildingEndpoints.readFloorPlan, floor)).size).toBeGreaterThan(0);

    const { id, channelId } = await addGbDevice({ gb: { port } }, user);
    const viewer = watchForTest((await streamOf(user, id)).flvUrl);
    await viewer.frames(20);
    expect(await countDecodedFrames(viewer.bytes(), 15)).toBe(15);
    expect(
      (await admin.call(liveEndpoints.listActiveStreams)).list.filter(({ deviceId }) => deviceId === id),
    ).toMatchObject([
      { node: 'api-2', transport: 'peer', viewers: 1 },
      { node: 'media-2', transport: 'gb28181', holders: { node: 1 }, packetsLost: 0 },
    ]);
    await user.call(ruleEndpoints.addRule, {
      deviceId: id,
      channelId,
      name: 'Picture',
      runner: { type: 'builtIn' },
      params: { kind: 'videoQuality' },
    });
    const analysed = async () =>
      (await user.call(analysisEndpoints.readAnalysisStatus, { deviceId: id })).list[0].state;
    await expect.poll(analysed).toMatch(/analysing|idle/);
    expect((await listNodes())['sip-1'].vision.placed).toBe(1);
  });

  test('each node gives its metrics to the scraper alone, and the doctor names the nodes that are gone', async () => {
    const scrape = (name, token) =>
      fetch(`${nodes[name].url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    const read = async (name) => (await scrape(name, site.variables.LOOKOUT_METRICS_TOKEN)).text();
    expect((await scrape('media-2', user.token)).status).toBe(401);
    expect(await read('media-2')).toMatch(/^lookout_channels\{kind="media"\} [3-5]$/m);
    expect(await read('sip-1')).toMatch(/^lookout_nodes_alive 3$/m);
    const { code, stdout } = await lookout(
      ['doctor', '--roles', 'media', '--data', nodes['media-2'].data],
      site.variables,
    ).exited;
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/ok +Bucket[\s\S]*FAIL +Nodes: No answer from api-1 at \S+, media-1 at/),
    ]);
  });
});
