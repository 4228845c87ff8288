import { describeError } from './reply.ts'
import type { Server } from './server.ts'

const BULK_OPTIONS = {
  // Memory holds each request in flight several times over.
  flushBytes: 1_000_000,
  concurrency: 4,
  // Never by time: if that timer fires while every request is backing off, the helper waits for ever.
  flushInterval: 2 ** 31 - 1,
  // For the items that a 200 reply marks 429. The helper takes no new documents meanwhile.
  retries: 15,
  wait: 2000,
}

/** Without a `document`, a deletion. */
export interface Operation {
  readonly id: string
  readonly document?: object
}

/** Sends `operations`, and returns by id why the server refused some. Rejects if a whole request fails. */
export async function sendAll(
  { client, quote }: Server,
  index: string,
  operations: AsyncIterable<Operation> | Iterable<Operation>,
): Promise<Map<string, string>> {
  const refusals = new Map<string, string>()
  let fault: unknown
  // An error thrown into the helper would leave its timer and its requests running.
  async function* datasource(): AsyncGenerator<Operation> {
    try {
      yield* operations
    } catch (error) {
      fault = error
    }
  }
  await client.helpers.bulk<Operation>({
    ...BULK_OPTIONS,
    datasource: datasource(),
    onDocument: ({ id, document }) =>
      document ? [{ index: { _index: index, _id: id } }, document] : { delete: { _index: index, _id: id } },
    onDrop({ status, error, operation }) {
      const isAlreadyDeleted = status === 404 && !error
      if (isAlreadyDeleted) return
      const reason = `refused with ${status} (${error ? quote(describeError(error)) : 'still too busy after the retries'})`
      for (const { _id } of Object.values<{ _id: string }>(Object(operation))) refusals.set(_id, reason)
    },
  })
  if (fault) throw fault
  return refusals
}
