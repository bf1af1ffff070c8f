import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { audioEndpoints as audios } from '../../src/contract/audio.ts';
import { linkCommands } from '../../src/contract/link-commands.ts';
import { words } from '../../src/server/media/ffmpeg.ts';
import { encodeG711 } from '../../src/server/protocols/codecs/g711.ts';
import { addAudio, pitchesIn, speakingSite } from '../support/audio.ts';
import { clientOf } from '../support/client.ts';
import { ffmpeg } from '../support/footage.ts';
import { addGbDevice, detailOf } from '../support/gb.ts';
import { connectDevice, enrol, oneChannel } from '../support/link.ts';
import { onvifForFile, onvifLogin } from '../support/onvif.ts';
import { findEspeak } from '../support/programs.ts';
import { report } from '../support/rules.ts';
import { scratchFolder } from '../support/scratch.ts';
import { addCamera, launch, serverForFile } from '../support/server.ts';

await findEspeak();
const server = await serverForFile();
const { owner, box, addRule, playsOf } = await speakingSite(server);
const onvif = await onvifForFile(owner);
const warning = await addAudio(owner, 'warning', { seconds: 0.3, hertz: 1200, rate: 44_100 });

const cameras = {
  async gb28181() {
    const { id, device } = await addGbDevice(server, owner, { hasSpeaker: true });
    return { id, pitches: () => pitchesIn(device.ear.heard, 'aLaw') };
  },
  async onvif() {
    const { id, camera } = await onvif.add({ hasSpeaker: true });
    return { id, pitches: () => pitchesIn(camera.ear.heard, 'muLaw') };
  },
  async own() {
    const credential = await enrol(owner);
    const channels = oneChannel.channels.map((channel) => ({ ...channel, abilities: ['talk'] }));
    const heard = [];
    (await connectDevice(owner, credential, () => ({ channels }))).handle(
      linkCommands.talk,
      async (_, { openPipe }) => {
        (await openPipe()).on('data', (bytes) => heard.push(bytes));
        return {};
      },
    );
    const samples = () => new Int16Array(new Uint8Array(Buffer.concat(heard)).buffer);
    return { id: credential.id, pitches: () => pitchesIn(encodeG711('PCMA', samples()), 'aLaw') };
  },
};

test.each(Object.keys(cameras))("a rule's audio is heard as often as it says, over %s", async (kind) => {
  const { id, pitches } = await cameras[kind]();
  await report(box, await addRule(id, warning, { name: 'gate', audioRepeats: 2 }));
  await expect.poll(() => playsOf(id)).toEqual(['gate played']);
  expect(pitches()).toEqual([1200, 1200]);
});

async function say(text, more = {}) {
  const { audioBin, durationMs } = await owner.call(audios.convertText, { text, ...more });
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  writeFileSync(join(folder.path, 'said.mp3'), Buffer.from(audioBin, 'base64'));
  const bytes = await ffmpeg(
    '-i',
    join(folder.path, 'said.mp3'),
    ...words('-af lowpass=200,lowpass=200 -ar 8000 -f s16le -'),
  );
  const samples = new Int16Array(new Uint8Array(bytes).buffer);
  const alike = (lag) => samples.reduce((sum, sample, at) => sum + sample * (samples[at + lag] ?? 0), 0);
  // A voice is most like itself one period later.
  const periods = Array.from({ length: 80 }, (_, index) => 28 + index).map((lag) => [alike(lag), lag]);
  return {
    durationMs,
    loudness: Math.sqrt(alike(0) / samples.length),
    hertz: 8000 / periods.sort((a, b) => b[0] - a[0])[0][1],
  };
}

test('espeak-ng obeys the voice, the rate and the volume', async () => {
  const text = '您已进入警戒区域';
  const [usual, male, fast, soft] = await Promise.all(
    [{}, { voice: 'male' }, { speech_rate: 1.6 }, { volume: 25 }].map((more) => say(text, more)),
  );
  expect(usual.loudness).toBeGreaterThan(100);
  expect(male.hertz).toBeLessThan(0.75 * usual.hertz);
  expect(fast.durationMs).toBeLessThan(0.75 * usual.durationMs);
  expect(soft.loudness / usual.loudness).toBeCloseTo(0.5, 1);
  const refusal = await owner.send(audios.convertText, { text: text.repeat(6), speech_rate: 0.5 });
  expect(refusal.body.message).toMatch(/10 秒.*加快语速/);
});

test('each language is read by its own voice, and text is only ever text', async () => {
  const texts = [
    '请离开',
    'please leave',
    '请离开 please leave',
    '--version',
    'a <break time="9s"/> b',
    '[[h@loU]]',
    'h@loU',
  ];
  const [chinese, english, both, flag, markup, codes, letters] = await Promise.all(
    texts.map(async (text) => (await owner.call(audios.convertText, { text })).durationMs),
  );
  expect(both).toBeCloseTo(chinese + english, -2);
  expect(flag).toBeGreaterThan(300);
  expect(markup).toBeLessThan(6000);
  expect(codes).toBe(letters);
});

test('without espeak-ng, speech is unavailable with the reason, until it is there', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('PATH', '');
  expect((await owner.call(audios.readSpeech)).obstacle).toBe('missing');
  const { status, body } = await owner.send(audios.convertText, { text: '请离开' });
  expect([status, body.message]).toEqual([503, expect.stringContaining('apt-get install espeak-ng')]);
  vi.unstubAllEnvs();
  expect(await owner.call(audios.readSpeech)).toEqual({ engine: 'espeak', obstacle: null });
});

test('a restart is noted on what was playing, and what was waiting is taken up again', async () => {
  const camera = await onvif.make({ hasSpeaker: true });
  const id = await addCamera(owner, { protocolType: 'onvif', url: camera.url, ...onvifLogin });
  await expect.poll(async () => (await detailOf(owner, id)).streams[0].abilities).toContain('talk');
  const long = await addAudio(owner, 'long', { seconds: 10 });
  for (const name of ['first', 'second']) {
    await report(box, await addRule(id, long, { name, audioRepeats: 10 }));
    await expect.poll(() => playsOf(id)).toContain('first playing');
  }
  await server.stop();
  const again = await launch(server.flags);
  try {
    const reader = clientOf(again.url, owner.token);
    await expect.poll(() => playsOf(id, reader)).toEqual(['first stopped restarted', 'second playing']);
  } finally {
    await again.stop();
  }
});
