import { z } from 'zod';
import type { Phrase } from './language.ts';
import { paragraph } from './validators.ts';

export const audioLimits = {
  bytes: 100 * 1024,
  seconds: 10,
  characters: 50,
  repeats: 10,
};

/** Whose an audio is, and how many each may have. */
export const mostAudios = { platform: 100, merchant: 3, device: 3 };
export const audioHolder = z.enum(['platform', 'merchant', 'device']);
export type AudioHolder = z.infer<typeof audioHolder>;

export const audioRepeats = z.int().min(1).max(audioLimits.repeats);

/** An uploaded file is named by the text before its first dot. */
export const audioNameOf = (fileName: string) => fileName.split('.')[0] ?? '';

export const audio = z
  .object({
    id: z.int(),
    name: z.string(),
    url: z.string().describe("Of its MP3, which is fetched with the caller's token"),
    ossKey: z.string(),
    isUserLabel: z.boolean().describe('Made by a merchant, not provided by the platform'),
    holder: audioHolder,
    tenantId: z.int().nullable(),
    deviceId: z.int().nullable(),
    deviceName: z.string().nullable(),
    text: z.string().nullable().describe('What it says, if it was made from text'),
    durationMs: z.int(),
    ruleCount: z.int().describe("Rules in the caller's areas that play it"),
    mayDelete: z.boolean(),
    createdAt: z.int(),
  })
  .meta({ id: 'Audio' });
export type Audio = z.infer<typeof audio>;

export const voiceForm = z.object({
  text: paragraph(1, audioLimits.characters),
  voice: z.enum(['female', 'male']).default('female'),
  speech_rate: z.number().min(0.5).max(2).default(1),
  volume: z.int().min(1).max(100).default(50).describe("50 is the voice's own level, and 100 twice its amplitude"),
});
export type VoiceForm = z.output<typeof voiceForm>;

export const speechObstacles = {
  missing: [
    '服务器上没有 espeak-ng。请平台管理员安装它（sudo apt-get install espeak-ng），或用 --speech-url 配置语音服务',
    'The server has no espeak-ng. A platform admin can install it (sudo apt-get install espeak-ng), or name a provider with --speech-url',
  ],
} as const satisfies Record<string, Phrase>;

/** Why an audio was not heard to its end. */
export const playReasons = {
  speakerOffline: ['设备或其扬声器不在线', 'The device or its loudspeaker is offline'],
  speakerMissing: ['该通道没有可用的扬声器', 'The channel has no loudspeaker to use'],
  speakerFailed: ['设备未能播放声音', 'The device failed to play the sound'],
  personTalking: ['有人正在喊话', 'Someone was speaking through the device'],
  otherAudio: ['扬声器正在播放其他音频', 'The loudspeaker was playing another audio'],
  silenced: ['已被手动停止', 'Someone stopped it'],
  muted: ['扬声器处于静音期', 'The loudspeaker was muted'],
  late: ['告警到达时已过去一分钟以上', 'The alarm was over a minute old'],
  overloaded: ['同时播放的音频太多', 'Too many audios were playing at once'],
  restarted: ['服务器已重启', 'The server restarted'],
  deleted: ['音频已被删除', 'The audio had been deleted'],
} as const satisfies Record<string, Phrase>;
export type PlayReason = keyof typeof playReasons;

export const audioPlay = z
  .object({
    id: z.int(),
    deviceId: z.int(),
    deviceName: z.string(),
    channelId: z.int(),
    audioName: z.string(),
    repeats: z.int(),
    alarmId: z.int().nullable().describe('Null if a person played it'),
    author: z.string().describe("The rule's name, or the person's"),
    state: z
      .enum(['waiting', 'playing', 'played', 'skipped', 'stopped', 'failed'])
      .describe('A skipped one never began, and a stopped one was cut short. Only a failed one is a fault'),
    reason: z.enum(Object.keys(playReasons) as PlayReason[]).nullable(),
    detail: z.string().nullable().describe('What went wrong with the device'),
    createdAt: z.int(),
  })
  .meta({ id: 'AudioPlay' });
export type AudioPlay = z.infer<typeof audioPlay>;
