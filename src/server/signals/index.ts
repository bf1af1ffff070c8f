import { setMaxListeners } from 'node:events';

// Node 20's own ways leak on a signal that lives for months. `AbortSignal.any` keeps a trace of each use, and lets a
// timeout be collected before it fires. `addEventListener`'s `signal` option forgets all but the newest listener.

/** Calls back when `cause` aborts, unless `until` has aborted first. */
export function onAbort(cause: AbortSignal | undefined, callback: () => unknown, until: AbortSignal): void {
  if (!cause || until.aborted) return;
  const listener = () => void callback();
  setMaxListeners(0, cause, until);
  cause.addEventListener('abort', listener);
  until.addEventListener('abort', () => cause.removeEventListener('abort', listener));
}

/** Aborts with the first cause that does. Abort it yourself when the work is over, so that it lets go of them. */
export function firstOf(...causes: (AbortSignal | undefined)[]): AbortController {
  const over = new AbortController();
  for (const cause of causes) {
    if (cause?.aborted) over.abort(cause.reason);
    onAbort(cause, () => over.abort(cause?.reason), over.signal);
  }
  return over;
}

/** Gives work a signal that aborts with `cause`, after `ms`, or when the work is over. */
export async function within<Result>(
  ms: number,
  cause: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const over = firstOf(cause);
  const timer = setTimeout(() => over.abort(), ms);
  try {
    return await work(over.signal);
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
