import { open, readFile, stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { AwsClient } from 'aws4fetch';
import { firstOf } from '../../signals/index.ts';
import { AppError, messageOf } from '../errors.ts';
import type { ObjectStore } from './store.ts';

export interface S3Access {
  /** The bucket's address, with any prefix. */
  url: string;
  region: string;
  accessKeyId: string;
  secretAccessKey: string;
}

const smallestPartBytes = 8 * 2 ** 20;
const mostParts = 10_000;
const answerTimeoutMs = 120_000;

const textOf = (xml: string, tag: string) => new RegExp(`<${tag}>([^<]*)</${tag}>`).exec(xml)?.[1];

export function createS3Store({ url, ...credentials }: S3Access): ObjectStore {
  const client = new AwsClient({ ...credentials, service: 's3', retries: 3 });

  /** Only the wait for an answer is limited, since a large body may rightly take hours to read. */
  async function call(method: string, target: string, init: RequestInit, life: AbortController): Promise<Response> {
    const timer = setTimeout(() => life.abort(), answerTimeoutMs);
    const response = await client
      .fetch(`${url.replace(/\/$/, '')}/${target}`, { ...init, method, signal: life.signal })
      .catch((error: unknown) => {
        throw new AppError('storageDown', messageOf(error));
      })
      .finally(() => clearTimeout(timer));
    if (response.ok) return response;
    const code = textOf(await response.text(), 'Code');
    throw code === 'NoSuchKey'
      ? new AppError('fileNotFound')
      : new AppError('storageDown', code ?? `${response.status}`);
  }

  async function read(method: string, target: string, init: RequestInit) {
    const life = firstOf(init.signal ?? undefined);
    try {
      const response = await call(method, target, init, life);
      return { text: await response.text(), etag: response.headers.get('etag') };
    } finally {
      life.abort();
    }
  }

  async function sendParts(target: string, file: string, signal?: AbortSignal): Promise<string> {
    const handle = await open(file);
    try {
      const { size } = await handle.stat();
      const buffer = Buffer.alloc(Math.min(size, Math.max(smallestPartBytes, Math.ceil(size / mostParts))));
      let parts = '';
      for (let number = 1; (number - 1) * buffer.length < size; number++) {
        const { bytesRead } = await handle.read(buffer, 0, buffer.length, (number - 1) * buffer.length);
        const { etag } = await read('PUT', `${target}&partNumber=${number}`, {
          body: buffer.subarray(0, bytesRead),
          signal,
        });
        parts += `<Part><PartNumber>${number}</PartNumber><ETag>${etag}</ETag></Part>`;
      }
      return `<CompleteMultipartUpload>${parts}</CompleteMultipartUpload>`;
    } finally {
      await handle.close();
    }
  }

  return {
    async put(key, file, signal) {
      if ((await stat(file)).size <= smallestPartBytes)
        return void (await read('PUT', key, { body: await readFile(file), signal }));
      const uploadId = textOf((await read('POST', `${key}?uploads`, { signal })).text, 'UploadId') ?? '';
      const target = `${key}?uploadId=${encodeURIComponent(uploadId)}`;
      try {
        // S3 reports a late failure in the body of a 200.
        const { text } = await read('POST', target, { body: await sendParts(target, file, signal), signal });
        const refusal = textOf(text, 'Code');
        if (refusal) throw new AppError('storageDown', refusal);
      } catch (error) {
        await read('DELETE', target, { signal: AbortSignal.timeout(5000) }).catch(() => {});
        throw error;
      }
    },

    async open(key, { start, end }, signal) {
      const life = firstOf(signal);
      try {
        const { body } = await call('GET', key, { headers: { range: `bytes=${start}-${end}` } }, life);
        return Readable.from(body ?? [], { objectMode: false }).once('close', () => life.abort());
      } catch (error) {
        life.abort();
        throw error;
      }
    },

    async remove(key, signal) {
      await read('DELETE', key, { signal });
    },
  };
}
