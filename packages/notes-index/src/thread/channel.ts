import { parentPort, Worker } from 'node:worker_threads'
import { type BirpcReturn, createBirpc } from 'birpc'

/** A worker thread whose functions can be called. If it dies, the calls in flight reject. */
export interface Thread<Remote extends object> {
  readonly worker: Worker
  readonly remote: BirpcReturn<Remote, object>
}

/** Starts `<name>-worker.ts`, which the build puts beside this module, and offers it `functions`. */
export function spawn<Remote extends object>(
  name: string,
  workerData: unknown,
  functions: object = {},
): Thread<Remote> {
  const worker = new Worker(new URL(`./${name}-worker.js`, import.meta.url), {
    workerData,
    // The host's own flags may not suit a worker, and Node 22 warns whenever node:sqlite loads.
    execArgv: ['--disable-warning=ExperimentalWarning'],
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  })
  const remote = createBirpc<Remote, object>(functions, {
    post: (data) => worker.postMessage(data),
    on: (listener) => worker.on('message', listener),
    timeout: -1,
  })
  const die = (cause: unknown): void => {
    if (!remote.$closed) remote.$close(new Error(`the index's worker stopped (${cause})`))
  }
  worker.on('error', die).on('exit', die)
  return { worker, remote }
}

/** In a worker: offers `functions` to the thread that spawned it, and returns that thread's. */
export function serve<Local extends object, Remote extends object = object>(
  functions: Local,
): BirpcReturn<Remote, Local> {
  const port = parentPort!
  return createBirpc<Remote, Local>(functions, {
    post: (data) => port.postMessage(data),
    on: (listener) => port.on('message', listener),
    timeout: -1,
  })
}
