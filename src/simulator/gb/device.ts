import { setTimeout as sleep } from 'node:timers/promises';
import { idTypes, makeId } from '../../server/protocols/gb28181/ids.ts';
import type { Manscdp } from '../../server/protocols/gb28181/manscdp.ts';
import { openOurSide } from '../../server/protocols/gb28181/media-ports.ts';
import { aLaw, readSdp, sdpContent } from '../../server/protocols/gb28181/sdp.ts';
import type { Served, ServedItem } from '../../server/protocols/gb28181/uplink/served.ts';
import { Uplink } from '../../server/protocols/gb28181/uplink/uplink.ts';
import type { XmlFields } from '../../server/protocols/gb28181/xml.ts';
import { SipEndpoint } from '../../server/protocols/sip/endpoint.ts';
import type { SipTransport } from '../../server/protocols/sip/route.ts';
import { onAbort } from '../../server/signals/index.ts';
import { Ear } from '../ear.ts';
import { type SimulatedChannel, serveChannel } from './channel.ts';

export interface GbDeviceOptions {
  id: string;
  password: string;
  server: { id: string; host: string; port: number };
  channels: SimulatedChannel[];
  transport?: SipTransport;
  is2022?: boolean;
  hasSpeaker?: boolean;
  keepaliveSeconds?: number;
}

const rebootMs = 3000;

/** A simulated GB28181 camera or recorder, with a SIP port of its own on loopback. */
export async function startGbDevice(options: GbDeviceOptions) {
  const { id, password, server, channels, transport = 'udp' } = options;
  const endpoint = await SipEndpoint.open({ host: '127.0.0.1', port: 0 });
  const route = await endpoint.routeTo({ transport, ...server });
  const stopping = new AbortController();
  const ear = new Ear();
  const voiceOutputId = makeId(id, idTypes.voiceOutput, Number(id.slice(-7)));
  const state = { isGuarded: false, reboots: 0, name: 'Simulated device', expiresSeconds: 3600, keepalivesToMiss: 3 };
  const timing = { keepaliveSeconds: options.keepaliveSeconds ?? 60 };

  /** A broadcast is answered by calling the server back. */
  async function listen(): Promise<void> {
    const life = new AbortController();
    onAbort(stopping.signal, () => life.abort(), life.signal);
    const onPacket = ({ payload }: { payload: Buffer }) => ear.hear(payload);
    try {
      const { link, side } = await openOurSide({ endpoint, route, media: {} }, { mode: 'udp', onPacket }, life.signal);
      const offer = sdpContent({
        ...side,
        owner: id,
        kind: 'Play',
        media: 'audio',
        direction: 'recvonly',
        formats: [aLaw],
      });
      const { dialog, response } = await endpoint.invite(uplink.peer.target(), offer, life.signal);
      dialog.onEnd(() => life.abort());
      await link.connect(readSdp(response.body, server.host, 'audio'));
    } catch {
      life.abort();
    }
  }

  async function reboot(): Promise<void> {
    state.reboots++;
    await uplink.stop();
    await sleep(rebootMs, undefined, { signal: stopping.signal });
    uplink = connect();
  }

  function other({ command, xml }: Manscdp): XmlFields | null | undefined {
    const basic = xml.child('BasicParam');
    if (command === 'Broadcast' && options.hasSpeaker) void listen();
    else if (command === 'Broadcast') return { Result: 'ERROR' };
    else if (xml.text('GuardCmd')) state.isGuarded = xml.text('GuardCmd') === 'SetGuard';
    else if (xml.text('TeleBoot')) {
      setImmediate(() => reboot().catch(() => {}));
      return null;
    } else if (command === 'DeviceConfig' && basic) {
      state.name = basic.text('Name') ?? state.name;
      state.expiresSeconds = basic.number('Expiration') ?? state.expiresSeconds;
      state.keepalivesToMiss = basic.number('HeartBeatCount') ?? state.keepalivesToMiss;
      timing.keepaliveSeconds = basic.number('HeartBeatInterval') ?? timing.keepaliveSeconds;
    } else if (command === 'ConfigDownload') {
      const beat = { HeartBeatInterval: timing.keepaliveSeconds, HeartBeatCount: state.keepalivesToMiss };
      return { Result: 'OK', BasicParam: { Name: state.name, Expiration: state.expiresSeconds, ...beat } };
    } else if (!xml.text('AlarmCmd')) return undefined;
    return { Result: 'OK' };
  }

  const itemOf = ({ id, name, head, position, isOnline }: SimulatedChannel): ServedItem => ({
    ...{ id, name, position, isOnline, manufacturer: 'Lookout', model: 'Simulated' },
    ptzType: head ? 1 : 3,
  });
  const served: Served = {
    about: {
      name: state.name,
      manufacturer: 'Lookout',
      model: `Simulated GB28181 ${channels.length > 1 ? 'recorder' : 'camera'}`,
      firmware: '1.10',
    },
    catalogue: async () => [
      ...channels.map(itemOf),
      ...(options.hasSpeaker ? [{ id: voiceOutputId, name: '语音输出' }] : []),
    ],
    async channel(wanted) {
      const channel = channels.find((one) => one.id === wanted);
      return channel && serveChannel(channel);
    },
    other,
    status: () => ({
      Record: 'ON',
      Alarmstatus: { Item: { DeviceID: id, DutyStatus: state.isGuarded ? 'ONDUTY' : 'OFFDUTY' } },
    }),
  };
  const connect = () =>
    new Uplink(endpoint, {
      ...{ ownId: id, upperId: server.id, route, served, password, media: {}, now: Date.now },
      ...{ itemsPerMessage: 2, mostStreams: 32, version: options.is2022 ? '3.0' : undefined },
      mayDial: (host) => host.startsWith('127.'),
      get expiresSeconds() {
        return state.expiresSeconds;
      },
      get keepaliveSeconds() {
        return timing.keepaliveSeconds;
      },
    });
  let uplink = connect();

  return {
    ...{ id, channels, ear, state, endpoint, itemOf },
    get uplink() {
      return uplink;
    },
    /** `silently` is a power cut. */
    async stop(manner?: 'silently'): Promise<void> {
      stopping.abort();
      await uplink.stop(manner);
      await endpoint.close();
    },
  };
}

export type GbDevice = Awaited<ReturnType<typeof startGbDevice>>;
