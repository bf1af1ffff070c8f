import { writeFileSync } from 'node:fs';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { words } from '../../src/server/media/ffmpeg.ts';
import { rewriteVideo } from '../../src/server/media/video-file.ts';
import { ffmpeg } from '../support/footage.ts';
import { findFfmpeg } from '../support/programs.ts';
import { colourOf, layBaits, listsNaming, picturesNaming } from '../support/sweep/baits.ts';
import { api, calls } from '../support/sweep/calls.ts';
import { inputsOf } from '../support/sweep/inputs.ts';
import { furnishedServer } from '../support/sweep/server.ts';
import { addSite, fill } from '../support/sweep/site.ts';

const { platform } = await furnishedServer();
const site = await addSite(platform, { mark: 'up' });
await fill(site, ['area', 'building', 'otherCamera', 'camera', 'counter', 'library', 'entry', 'template', 'project']);
await site.send('saveCaptureSettings', { matchesFaces: true });
const { pathOf, places, visits, remove } = await layBaits();
afterAll(remove);
beforeEach(() => {
  visits.count = 0;
});
const lists = places.flatMap((place) => Object.entries(listsNaming(`${place}/red.ts`)));
const pictures = places.flatMap(picturesNaming);

test('the baits are taken by an ffmpeg that is told to trust them', async () => {
  for (const [format, list] of lists) {
    writeFileSync(pathOf('list'), list);
    const trusting = `-protocol_whitelist file,http,tcp -f ${format}${format === 'concat' ? ' -safe 0' : ''} -i`;
    expect(await colourOf(await ffmpeg(...words(trusting), pathOf('list'), ...words('-frames:v 1 -f mjpeg -')))).toBe(
      'red',
    );
  }
  expect(visits.count).toBeGreaterThanOrEqual(2);
});

test('a list cannot name even the file beside it, which ffmpeg allows by default', async () => {
  const files = { from: pathOf('upload'), to: pathOf('out'), mostBytes: 2 ** 20 };
  writeFileSync(files.from, listsNaming('red.ts').concat);
  expect(await colourOf(await ffmpeg('-i', files.from, ...words('-frames:v 1 -f mjpeg -')))).toBe('red');
  const rewriting = rewriteVideo(
    await findFfmpeg(),
    files,
    () => '-f mp4',
    () => {},
    new AbortController().signal,
  );
  await expect(rewriting).rejects.toMatchObject({ fault: 'notVideo' });
});

test('the converter and video analysis take no list for a video', async () => {
  for (const [, list] of lists) {
    const [bytes, file] = [Buffer.byteLength(list), new File([list], 'part')];
    const { id } = await site.send('addConversion', { bytes, name: 'a.m3u8', format: 'mp4', codec: 'h264' });
    await site.send('sendConversionPart', { id, file });
    await site.send('startConversion', { id });
    const { uploadId } = await site.send('initiateUpload', { bytes, name: 'a.m3u8' });
    await site.send('uploadPart', { uploadId, file });
    await site.send('completeUpload', { uploadId });
    const conversion = async () => (await site.admin.call(api.listConversions)).list.find((one) => one.id === id);
    await expect.poll(conversion).toMatchObject({ fault: 'notVideo' });
    await expect.poll(() => site.user.call(api.readVideo, { id: uploadId })).toMatchObject({ fault: 'notVideo' });
  }
  expect(visits.count).toBe(0);
});

test('a list that begins as AAC does is no audio', async () => {
  const tag = Buffer.from('ID3\x03\0\0\0\0\0\0', 'latin1');
  for (const [, list] of lists) {
    const file = new File([tag, site.sound.subarray(0, 2), '\n', list], 'list.aac');
    expect(await site.user.outcome(api.uploadAudio, { file })).toBe('audioUnreadable');
  }
  expect(visits.count).toBe(0);
});

test('a logo or a floor plan is drawn without what it names', async () => {
  const shown = {
    uploadLogo: async () => Buffer.from((await site.send('readSite')).logo.split(',')[1], 'base64'),
    uploadFloorPlan: async () => Buffer.from(await (await site.send('readFloorPlan')).arrayBuffer()),
  };
  for (const [name, read] of Object.entries(shown)) {
    const results = [];
    for (const picture of pictures) {
      const outcome = await site.user.outcome(api[name], { id: site.rows.floor, file: new File([picture], 'a.svg') });
      results.push(outcome === 'ok' ? await colourOf(await read()) : outcome);
    }
    expect(new Set(results.filter((result) => result !== 'notAPicture')), name).toEqual(new Set(['blue']));
  }
  expect(visits.count).toBe(0);
});

/** Those that are tested above, and those that only store their bytes until then. */
const takesAnything = /^(uploadLogo|uploadFloorPlan|sendConversionPart|uploadPart|uploadFirmware)$/;
/** These read tables and settings, and never media. */
const takesText = /^import/;
const carriers = calls
  .filter(({ name }) => !takesAnything.test(name) && !takesText.test(name))
  .flatMap((call) =>
    inputsOf(call, site)
      .fields.filter(({ name }) => /^(file|image|scene)$/.test(name))
      .map((field) => ({ call, field })),
  );

test.each(carriers)('$call.name refuses them as $field.trail', async ({ call, field }) => {
  const asDevice = call.name === 'report' && site.user.with({ authorization: `Bearer ${site.rows.counterSecret}` });
  for (const bait of [...pictures, ...lists.map(([, list]) => list)]) {
    const value = field.name === 'file' ? new File([bait], 'a.aac') : Buffer.from(bait).toString('base64');
    const { body } = await (asDevice || site.callerOf(call)).send(call, field.inputWith(value));
    // A device's report succeeds as a whole, and lists the parts that were refused.
    expect(body.code === 0 ? body.data.refused?.[0]?.message : body.message).toMatch(/图片|格式|文件/);
  }
  expect(visits.count).toBe(0);
});
