import { workerData } from 'node:worker_threads'
import { Engine } from '../engine.ts'
import { NotesError, type NotesErrorCode } from '../errors.ts'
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

const engine = new Engine(workerData)
const running = new Map<number, AbortController>()

serve<EngineApi>({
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
