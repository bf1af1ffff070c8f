import type { DeviceRecordings } from '../../protocols/abilities/recordings.ts';
import type { Steering } from '../../protocols/abilities/steering.ts';
import type { CameraDriver, Reach, Source } from '../../protocols/driver.ts';
import { encodePtz, type PtzCommand } from '../../protocols/gb28181/ptz.ts';
import { queryPresets, queryRecordings } from '../../protocols/gb28181/queries.ts';
import { openGbSpeaker } from '../../protocols/gb28181/speaking.ts';
import { firstOf } from '../../signals/index.ts';
import type { Roll } from './roll.ts';
import type { Network, Streams } from './streams.ts';

/** Recorders offer up to 4, and some more. */
const downloadSpeed = 4;

interface DriverParts extends Pick<CameraDriver, 'openStream' | 'diagnose'> {
  members: Roll;
  streams: Streams;
  network: Network;
}

export function createGbDriver({ members, streams, network, openStream, diagnose }: DriverParts): CameraDriver {
  const peerOf = ({ address }: Source) => members.present(address).visit.peer;

  async function steer(source: Source, { signal }: Reach, command: PtzCommand): Promise<void> {
    const fields = { PTZCmd: encodePtz(command), Info: { ControlPriority: 5 } };
    await peerOf(source).tell(
      { root: 'Control', command: 'DeviceControl', deviceId: source.channelRef, fields },
      signal,
    );
  }

  const steering: Steering = {
    move: (source, reach, velocity) => steer(source, reach, { kind: 'move', velocity }),
    adjustLens: (source, reach, velocity) => steer(source, reach, { kind: 'lens', velocity }),
    listPresets: async (source, { signal }) => queryPresets(peerOf(source), source.channelRef, signal),
    setPreset: (source, reach, { number }) => steer(source, reach, { kind: 'preset', action: 'set', number }),
    goToPreset: (source, reach, number) => steer(source, reach, { kind: 'preset', action: 'goTo', number }),
    removePreset: (source, reach, number) => steer(source, reach, { kind: 'preset', action: 'remove', number }),
  };

  const recordings: DeviceRecordings = {
    async search({ address, channelRef }, { signal }, period) {
      const { visit, settings } = members.present(address);
      return queryRecordings(
        visit.peer,
        { ...period, channelId: channelRef, zoneMinutes: settings.zoneMinutes },
        signal,
      );
    },
    play({ address, channelRef }, { signal }, { from, to, isDownload, onFrame }) {
      const kind = isDownload ? { kind: 'Download' as const, downloadSpeed } : { kind: 'Playback' as const };
      const period = { startMs: from, endMs: to };
      return streams.open(address, { ...kind, channelId: channelRef, period, onFrame }, signal);
    },
  };

  return {
    ...{ ruleKinds: [], openStream, diagnose, steering, recordings },
    async reboot(source, { signal }) {
      const fields = { TeleBoot: 'Boot' };
      await peerOf(source).tell(
        { root: 'Control', command: 'DeviceControl', deviceId: source.address, fields },
        signal,
      );
    },
    async openSpeaker(source, { signal }) {
      const targetId = source.notes.voiceOutput ?? source.channelRef;
      const { peer, life } = members.present(source.address).visit;
      const over = firstOf(signal, life.signal);
      return openGbSpeaker(peer, { ...network, targetId, ssrc: streams.takeSsrc(false, over.signal) }, over.signal);
    },
  };
}
