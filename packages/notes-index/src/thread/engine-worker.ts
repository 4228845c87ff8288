import { workerData } from 'node:worker_threads'
import { Engine } from '../engine.ts'
import { NotesError, type NotesErrorCode } from '../errors.ts'
import type { Embedder, IndexOptions } from '../types.ts'
import { serve } from './channel.ts'

export type Operation = keyof Engine
export type Input<Name extends Operation> = Parameters<Engine[Name]>[0]
export type Output<Name extends Operation> = Awaited<ReturnType<Engine[Name]>>

/** An error loses its class and code between threads, so a `NotesError` crosses as a value. */
type Outcome = { readonly value: unknown } | { readonly message: string; readonly code: NotesErrorCode }

export interface EngineApi {
  run(id: number, operation: Operation, input: unknown): Promise<Outcome>
  stop(id: number): void
}

export interface EngineData {
  readonly options: IndexOptions
  /** The embedder itself stays in the thread that has the credentials. */
  readonly embedderId?: string
}

const { options, embedderId }: EngineData = workerData
const embed: Embedder['embed'] = (texts, use) => parent.embed(texts, use)
// Search by meaning is off by default, and its parser is slow to load.
const meaning = embedderId
  ? new (await import('../meaning/meaning.ts')).Meaning(options, { id: embedderId, embed })
  : undefined
const engine = new Engine(options, meaning)
const running = new Map<number, AbortController>()

const parent = serve<EngineApi, Pick<Embedder, 'embed'>>({
  async run(id, operation, input) {
    const controller = new AbortController()
    running.set(id, controller)
    try {
      return { value: await engine[operation](input as never, controller.signal) }
    } catch (error) {
      if (error instanceof NotesError) return { message: error.message, code: error.code }
      throw error
    } finally {
      running.delete(id)
    }
  },
  stop: (id) => running.get(id)?.abort(),
})
