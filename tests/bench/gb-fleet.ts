import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { deviceEndpoints } from '../../src/contract/devices.ts';
import { gbEndpoints } from '../../src/contract/gb.ts';
import { liveEndpoints } from '../../src/contract/live.ts';
import { makeId } from '../../src/server/protocols/gb28181/ids.ts';
import { decodeManscdp } from '../../src/server/protocols/gb28181/manscdp.ts';
import { GbPeer } from '../../src/server/protocols/gb28181/peer.ts';
import { answerMessage } from '../../src/server/protocols/gb28181/uplink/answers.ts';
import { stayRegistered } from '../../src/server/protocols/gb28181/uplink/registration.ts';
import { SipEndpoint } from '../../src/server/protocols/sip/endpoint.ts';
import { startGbDevice } from '../../src/simulator/gb/device.ts';
import { signIn } from '../support/client.ts';
import { startProduct } from '../support/command.ts';
import { freePorts } from '../support/ports.ts';
import { until } from '../support/scratch.ts';
import { percentOfCore } from './cpu.ts';
import { scaled } from './scale.ts';

export const gbServerId = '34020000002000000001';
export const gbPassword = 'Bench123';
const count = scaled(10_000);
const periodSeconds = 60;
const secondsSince = (startedAt) => (performance.now() - startedAt) / 1000;

export async function startGbProduct() {
  const { port } = await freePorts('port');
  const product = await startProduct([
    '--demo',
    '--demo-devices',
    '0',
    '--sip-port',
    String(port),
    '--clip-buffers',
    '0',
  ]);
  return { product, api: await signIn(product.url, 'demo'), server: { id: gbServerId, host: '127.0.0.1', port } };
}

/** Cameras that register, beat, answer queries and take subscriptions. They share a port, which spares 20,000 sockets. */
async function openCameras(server) {
  const endpoint = await SipEndpoint.open({ host: '127.0.0.1', port: 0 });
  const route = await endpoint.routeTo({ transport: 'udp', ...server });
  const [peers, stopping] = [new Map(), new AbortController()];
  setMaxListeners(0, stopping.signal);
  const about = { name: 'Bench', manufacturer: 'Bench', model: 'Bench', firmware: '1' };
  endpoint.claim((incoming) => {
    const peer = peers.get(incoming.request.to.user);
    const served = { about, catalogue: async () => [{ id: peer.ownId }] };
    const answering = { peer, served, itemsPerMessage: 1, zoneMinutes: 480, now: Date.now };
    if (incoming.request.method === 'SUBSCRIBE') endpoint.acceptSubscription(incoming);
    else
      answerMessage(decodeManscdp(incoming.request.body), (status) => incoming.respond(status), answering).catch(
        () => {},
      );
    return true;
  });
  return {
    endpoint,
    switchOn(id) {
      peers.set(id, new GbPeer(endpoint, id, server.id, { route }));
      const enrolment = { password: gbPassword, expiresSeconds: 3600, keepaliveSeconds: periodSeconds };
      void stayRegistered(peers.get(id), enrolment, () => {}, stopping.signal);
    },
    close() {
      stopping.abort('silently');
      return endpoint.close();
    },
  };
}

export async function gbFleet() {
  const { product, api, server } = await startGbProduct();
  const cameras = await openCameras(server);
  const online = async () => (await api.call(deviceEndpoints.listDevices, { status: 1, size: 1 })).total;
  try {
    const ids = Array.from({ length: count }, (_, index) => makeId(gbServerId, 132, index));
    for (const gbId of ids)
      await api.call(deviceEndpoints.createDevice, {
        name: 'Gate',
        protocolType: 'gb28181',
        gbId,
        password: gbPassword,
      });
    const [{ id: lastId }] = (await api.call(deviceEndpoints.listDevices, { order: 'newest', size: 1 })).list;
    const switchedOnAt = performance.now();
    for (const [index, id] of ids.entries()) setTimeout(cameras.switchOn, (index * periodSeconds * 1000) / count, id);
    const arriving = await percentOfCore(product.processId(), periodSeconds);
    await until('all to be online', async () => (await online()) === count, scaled(120_000));
    const arrivedSeconds = secondsSince(switchedOnAt);
    const isGreeted = async () => (await api.call(gbEndpoints.readGbDevice, { id: lastId })).subscriptions.length === 3;
    await until('the last to be greeted', isGreeted, scaled(120_000));
    const greetedSeconds = secondsSince(switchedOnAt);
    await sleep(10_000);
    const resting = await percentOfCore(product.processId(), periodSeconds);

    await product.stop('SIGKILL');
    await product.start();
    const [startedAt, unheard] = [performance.now(), new Set(ids)];
    let [fewestOnline, backSeconds] = [count, 0];
    cameras.endpoint.tap(({ direction, bytes }) => {
      const id = direction === 'received' && /^SIP\/2.0 200.*?From: <sip:(\d+)/s.exec(String(bytes))?.[1];
      if (unheard.delete(id)) backSeconds = secondsSince(startedAt);
    });
    for (; unheard.size > 0 && secondsSince(startedAt) < 5 * periodSeconds; await sleep(1000))
      fewestOnline = Math.min(fewestOnline, await online());
    return [
      { name: 'All online, switched on over 60 s', value: `${arrivedSeconds.toFixed(1)} s` },
      { name: 'The last one read and subscribed to', value: `${greetedSeconds.toFixed(1)} s` },
      { name: 'CPU meanwhile, of one core', value: `${arriving.toFixed(1)}%` },
      {
        name: 'CPU with keepalives alone, of one core',
        value: `${resting.toFixed(1)}%`,
        target: ['under 15%', resting < 15],
      },
      {
        name: 'Fewest shown online after a kill and restart',
        value: String(fewestOnline),
        target: ['all', fewestOnline === count],
      },
      {
        name: 'The last one answered, after the restart',
        value: `${backSeconds.toFixed(1)} s`,
        target: ['within one period', unheard.size === 0 && Math.round(backSeconds) <= periodSeconds],
      },
    ];
  } finally {
    await cameras.close();
    await product.remove();
  }
}

export async function gbCatalogue() {
  const { product, api, server } = await startGbProduct();
  const figures = [];
  for (const [index, transport] of ['udp', 'tcp'].entries()) {
    const gbId = makeId(gbServerId, 200, 10 + index);
    const channels = Array.from({ length: count }, (_, serial) => ({
      ...{ id: makeId(gbServerId, 131, serial), name: `通道 ${serial}` },
      position: { longitude: 120 + serial / 1e5, latitude: 30 },
    }));
    const { id } = await api.call(gbEndpoints.addGbDevice, { name: 'Platform', gbId, password: gbPassword });
    const startedAt = performance.now();
    const device = await startGbDevice({ id: gbId, password: gbPassword, server, channels, transport });
    await until(
      'the catalogue',
      async () => (await api.call(liveEndpoints.listStreams, { deviceId: id, size: 1 })).total === count,
    );
    const seconds = secondsSince(startedAt);
    figures.push({
      name: `${count.toLocaleString('en')} channels over ${transport.toUpperCase()}, two to a message`,
      value: `${seconds.toFixed(1)} s`,
      target: ['under 10 s', seconds < 10],
    });
    await device.stop();
  }
  await product.remove();
  return figures;
}
