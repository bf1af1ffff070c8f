import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { VoiceForm } from '../../../contract/audio-model.ts';
import type { Context } from '../../platform/context.ts';
import { AppError } from '../../platform/errors.ts';
import { espeak } from '../../platform/programs/espeak.ts';
import { locate } from '../../platform/programs/locate.ts';
import { run } from '../../platform/programs/run.ts';
import type { Voice } from './speech.ts';

/** Plain `cmn` misreads Chinese. At this pace, the longest text that is allowed takes about 10 s. */
const mandarin = { name: 'cmn-latn-pinyin', wordsPerMinute: 230 };
const english = { name: 'en-us', wordsPerMinute: 160 };
const variants = { female: 'f3', male: 'm3' };
const wavHeaderBytes = 44;
const timeoutMs = 10_000;

/** Neither voice can read the other's words. Figures and single letters, as in A区, go with the Chinese. */
export function passagesOf(text: string) {
  if (!/\p{Script=Han}/u.test(text)) return [{ text, language: english }];
  return text
    .split(/([A-Za-z]{2,}(?:[ ',.-]+[A-Za-z]+)*)/)
    .map((passage, index) => ({ text: passage, language: index % 2 === 0 ? mandarin : english }))
    .filter((passage) => /[\p{L}\p{N}]/u.test(passage.text));
}

export function createEspeakVoice({ log }: Context): Voice {
  /** It is looked for each time, so that one installed meanwhile needs no restart. */
  const obstacle = () => (locate(espeak.names) ? null : 'missing');

  async function speak({ text, voice, speech_rate: rate }: VoiceForm, folder: string) {
    const [textFile, wavFile] = [join(folder, 'text'), join(folder, 'passage.wav')];
    const pieces: Buffer[] = [];
    for (const { text: passage, language } of passagesOf(text)) {
      // In a file, the text cannot be taken for a flag.
      await writeFile(textFile, passage);
      const pace = String(Math.round(language.wordsPerMinute * rate));
      const manner = ['-b', '1', '-z', '-v', `${language.name}+${variants[voice]}`, '-s', pace];
      await run('espeak-ng', [...manner, '-f', textFile, '-w', wavFile], { timeout: timeoutMs }).catch(
        (err: unknown) => {
          log.error({ err }, 'espeak-ng failed');
          throw new AppError('speechFailed', 'espeak-ng');
        },
      );
      pieces.push((await readFile(wavFile)).subarray(wavHeaderBytes));
    }
    return { bytes: Buffer.concat(pieces), format: '-f s16le -ar 22050' };
  }

  return { engine: 'espeak', obstacle, speak };
}
