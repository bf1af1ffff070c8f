import { z } from 'zod';
import { audio, audioHolder, audioPlay, audioRepeats, voiceForm } from './audio-model.ts';
import { endpoint, fileOutput } from './endpoint.ts';
import { noInput, noOutput, pageOf, paging } from './paging.ts';
import { namedChannel } from './steering.ts';
import { id, text, validators } from './validators.ts';

export const audioPath = '/common/device/v1/audios';
const speakerPath = '/common/device/v1/devices/{id}/speaker';
export const mostMutedMinutes = 24 * 60;

const namedDevice = z.object({
  deviceId: id.optional(),
  sn: text(1, 100).optional().describe("The device's serial, in place of its id"),
});
export type NamedDevice = z.output<typeof namedDevice>;
const whose = "It is the named device's, or else the merchant's, or the platform's if an admin names no merchant";

const audioConfig = z.object({
  eventType: z.int().describe("The rule's task type"),
  ruleId: z.int(),
  ruleName: z.string(),
  enabled: z.boolean(),
  audioId: z.int(),
  audioName: z.string(),
  repeats: z.int(),
  deviceId: z.int(),
  deviceName: z.string(),
  channelId: z.int(),
});
export type AudioConfig = z.infer<typeof audioConfig>;

export const audioEndpoints = {
  listAudios: endpoint({
    method: 'GET',
    path: audioPath,
    summary: 'List audios, newest first. With a device, those that it can play',
    access: 'operator',
    input: namedDevice.extend({ ...paging, holder: audioHolder.optional(), search: text(0, 100).optional() }),
    output: pageOf(audio),
  }),
  readAudio: endpoint({
    method: 'GET',
    path: `${audioPath}/{id}`,
    summary: 'Read an audio',
    access: 'operator',
    input: z.object({ id }),
    output: audio.extend({ rules: z.array(audioConfig).describe('The first 100 that play it') }),
  }),
  downloadAudio: endpoint({
    method: 'GET',
    path: `${audioPath}/{id}/file`,
    summary: 'An audio, as MP3',
    access: 'operator',
    input: z.object({ id }),
    output: fileOutput,
  }),
  uploadAudio: endpoint({
    method: 'POST',
    path: `${audioPath}/upload`,
    summary: `Add an AAC (ADTS) file of at most 100K and 10 s. ${whose}`,
    access: 'supervisor',
    audit: 'audio.add',
    uploadMegabytes: 1,
    input: namedDevice.extend({
      file: z.file(),
      aacName: validators.audioName.optional().describe("By default the file's name, up to its first dot"),
    }),
    output: audio,
  }),
  readSpeech: endpoint({
    method: 'GET',
    path: `${audioPath}/tts`,
    summary: 'Whether text can be turned into speech. The first call installs espeak-ng if it is needed and missing',
    access: 'supervisor',
    input: noInput,
    output: z.object({
      engine: z.enum(['espeak', 'provider']),
      // `installing` is never sent, and stays for clients that were generated with it.
      obstacle: z.enum(['installing', 'missing']).nullable(),
    }),
  }),
  convertText: endpoint({
    method: 'POST',
    path: `${audioPath}/tts`,
    summary: 'Turn text into speech, which its caller can save for 30 minutes',
    access: 'supervisor',
    audit: 'audio.speak',
    ratePerMinute: 60,
    isSlow: true,
    input: voiceForm,
    output: z.object({ audioId: z.string(), audioBin: z.string().describe('MP3 in base64'), durationMs: z.int() }),
  }),
  saveSpeech: endpoint({
    method: 'POST',
    path: `${audioPath}/tts/upload`,
    summary: `Keep converted speech as an audio. ${whose}`,
    access: 'supervisor',
    audit: 'audio.add',
    input: namedDevice.extend({ audioId: text(1, 100), aacName: validators.audioName }),
    output: audio.extend({ code: z.literal(0) }),
  }),
  deleteAudio: endpoint({
    method: 'POST',
    path: `${audioPath}/delete`,
    summary: "Delete an audio. The platform's are left to its admins",
    access: 'supervisor',
    audit: 'audio.delete',
    input: namedDevice.extend({
      ossKey: text(1, 100),
      unlinksRules: z.boolean().default(false).describe('Delete it even if rules play it. They go on without sound'),
    }),
    output: noOutput,
  }),
  listAudioPlays: endpoint({
    method: 'GET',
    path: `${audioPath}/plays`,
    summary: 'List what devices were to play in the last 30 days and what came of it, newest first',
    access: 'operator',
    input: z.object({ ...paging, audioId: id.optional(), deviceId: id.optional(), channelId: id.optional() }),
    output: pageOf(audioPlay),
  }),
  readSpeakerBind: endpoint({
    method: 'GET',
    path: '/common/device/v1/speaker/bind',
    summary: "A device's channels, with what their rules play",
    access: 'operator',
    input: z.object({ gbDeviceId: id.describe("The device's id, whatever its protocol"), channelId: id.optional() }),
    output: z.object({
      list: z.array(
        z.object({
          channelId: z.int(),
          speakerChannelId: z.int().nullable().describe('The channel that plays for it, if one is bound'),
          mutedUntil: z.int().nullable(),
          audioConfig: z.array(audioConfig),
        }),
      ),
    }),
  }),
  playAudio: endpoint({
    method: 'POST',
    path: `${speakerPath}/play`,
    summary: "Play an audio through a channel's loudspeaker. It answers when the sound begins",
    access: 'operator',
    audit: 'audio.play',
    input: namedChannel.extend({ audioId: id, repeats: audioRepeats.default(1) }),
    output: z.object({ playId: z.int() }),
  }),
  muteSpeaker: endpoint({
    method: 'POST',
    path: `${speakerPath}/mute`,
    summary: "Stop the audios that a channel's loudspeaker is playing or waiting to play",
    access: 'operator',
    audit: 'audio.mute',
    input: namedChannel.extend({
      alarmClear: z.literal(0).default(0).describe('Alarms stay as they are'),
      minutes: z
        .int()
        .min(0)
        .max(mostMutedMinutes)
        .optional()
        .describe('Also keeps rules from it this long. 0 ends that'),
    }),
    output: z.object({ stopped: z.int() }),
  }),
};
