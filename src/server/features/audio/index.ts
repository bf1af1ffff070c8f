import { minuteMs } from '../../../contract/recordings.ts';
import type { Media } from '../../media/media.ts';
import { repeat } from '../../platform/clock.ts';
import type { Settings } from '../../platform/config/settings.ts';
import type { Context } from '../../platform/context.ts';
import type { Alarms } from '../alarms/index.ts';
import type { Faults } from '../faults/index.ts';
import type { Loudspeakers } from '../talk/index.ts';
import { createEspeakVoice } from './espeak-voice.ts';
import { createLibrary } from './library.ts';
import { createPlayLog } from './play-log.ts';
import { createPlayer } from './player.ts';
import { createProviderVoice } from './provider-voice.ts';
import { audioRoutes } from './routes.ts';
import { playOnAlarms } from './rule-plays.ts';
import { createConverter } from './sound.ts';
import { speakerRoutes } from './speaker-routes.ts';
import { createSpeech } from './speech.ts';

interface AudioParts {
  media: Media;
  settings: Settings;
  loudspeakers: Loudspeakers;
  alarms: Alarms;
  faults: Faults;
}

/** Audio files, text-to-speech, and playing them through devices. */
export async function createAudio(context: Context, parts: AudioParts) {
  const { media, settings, loudspeakers, alarms, faults } = parts;
  const { log } = context;
  const stopping = new AbortController();
  const convert = createConverter(context, media.ffmpeg, stopping.signal);
  const voice = settings.speechUrl
    ? createProviderVoice(context, settings.speechUrl, settings)
    : createEspeakVoice(context);
  const speech = createSpeech(voice, convert);
  const library = createLibrary(context);
  const playLog = createPlayLog(context);
  const player = createPlayer(context, loudspeakers, playLog);
  const unplayed = context.cluster.isLead ? await playLog.recover() : [];
  playOnAlarms(context, alarms, player, new Set(unplayed.map(({ id }) => id)));
  faults.watch(playLog.faults);

  return {
    library,
    speech,
    routes: [...audioRoutes(context, { library, speech, convert }), ...speakerRoutes(context, loudspeakers, player)],

    /** Returns the function that stops it. */
    start() {
      for (const play of unplayed.splice(0)) void player.start(play);
      const jobs = [
        repeat('telling consoles of plays', 500, log, playLog.tellConsoles),
        repeat('trimming the log of plays', 60 * minuteMs, log, playLog.sweep),
      ];
      return async () => {
        stopping.abort();
        await Promise.all([player.stop(), ...jobs.map((stopJob) => stopJob())]);
      };
    },
  };
}

export type AudioFeature = Awaited<ReturnType<typeof createAudio>>;
