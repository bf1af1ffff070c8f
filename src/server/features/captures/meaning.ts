import { z } from 'zod';
import type { Settings } from '../../platform/config/settings.ts';
import { AppError } from '../../platform/errors.ts';
import { within } from '../../signals/index.ts';
import { quantise } from '../../vision/index.ts';

const reply = z.object({ data: z.tuple([z.object({ embedding: z.array(z.number()).min(2).max(4096) })]) });

export class EmbeddingError extends AppError {
  /** The service found fault with what it was sent, and would do so again. */
  readonly isFinal: boolean;

  constructor(status: number | undefined) {
    super('embeddingServiceFailed', status ? `HTTP ${status}` : ['无应答', 'No answer']);
    this.isFinal = [400, 413, 415, 422].includes(status ?? 0);
  }
}

/** The platform's image-text embedding service, if it has one. docs/search.md gives the form. */
export function openMeaning(
  { embeddingUrl: url, embeddingModel: model, embeddingKey: key }: Settings,
  stopping: AbortSignal,
) {
  if (!url) return undefined;
  return {
    model: `meaning-${encodeURIComponent(model)}`,
    embed: (input: { text: string } | { image: string }): Promise<Int8Array> =>
      within(15_000, stopping, async (signal) => {
        const response = await fetch(url, {
          method: 'POST',
          headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
          body: JSON.stringify({ model, input: [input] }),
          redirect: 'manual',
          signal,
        }).catch(() => undefined);
        const answer = reply.safeParse(await response?.json().catch(() => undefined)).data;
        if (!response?.ok || !answer) throw new EmbeddingError(response?.status);
        return quantise(answer.data[0].embedding);
      }),
  };
}

export type Meaning = ReturnType<typeof openMeaning>;
