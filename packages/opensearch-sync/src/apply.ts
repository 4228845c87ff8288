import type { Context } from '@deepseek-ai/cordis'
import type { NoteInventory } from '@dsh-search/search'
import { type Operation, sendAll } from './bulk.ts'
import type { Plan, Write } from './plan.ts'
import type { Server } from './server.ts'
import type { PushOptions } from './types.ts'
import { documentId, documentOf, type Vault } from './vault.ts'

/** Characters of notes to read in one call. Without a watcher, each call walks the folder. */
const BATCH_LENGTH = 1_000_000
const UNREAD = 'changed or became unreadable during the push'
const UNCONFIRMED = 'not deleted, since notes came or went during the push'

export interface Job extends Plan {
  readonly server: Server
  readonly vault: Vault
  /** The listing that the plan was made from. */
  readonly inventory: NoteInventory
}

function* batchesOf(writes: readonly Write[]): Generator<Write[]> {
  let batch: Write[] = []
  let length = 0
  for (const write of writes) {
    batch.push(write)
    length += write.length
    if (length < BATCH_LENGTH) continue
    yield batch
    batch = []
    length = 0
  }
  if (batch.length > 0) yield batch
}

function pathsOf({ notes, skipped }: NoteInventory): Set<string> {
  return new Set([...notes, ...skipped].map(({ path }) => path))
}

/** Writes, and then deletes, so that a renamed note is never absent. Returns by document id why some changes failed. */
export async function applyPlan(ctx: Context, job: Job, options: PushOptions): Promise<Map<string, string>> {
  const { server, vault, inventory, writes, deletions } = job
  const { index, provider, onProgress } = options
  const failures = new Map<string, string>()
  const total = writes.length + deletions.length
  let done = 0

  async function send(operations: AsyncIterable<Operation> | Iterable<Operation>): Promise<void> {
    for (const [id, reason] of await sendAll(server, index, operations)) failures.set(id, reason)
  }

  async function* documents(): AsyncGenerator<Operation> {
    for (const batch of batchesOf(writes)) {
      const read = await ctx.search.readNotes(
        batch.map(({ path }) => path),
        { provider },
      )
      const notes = new Map(read.map((note) => [note.path, note]))
      for (const { path, key } of batch) {
        const id = documentId(vault, key)
        const note = notes.get(path)
        if (note) yield { id, document: documentOf(vault, key, note) }
        else failures.set(id, UNREAD)
        onProgress?.({ done: ++done, total })
      }
    }
  }

  await send(documents())
  if (deletions.length > 0) {
    const ids = deletions.map(({ path }) => documentId(vault, path))
    // A checkout, a sync or a move may have been under way, so a second listing must agree with the first.
    const shifted = pathsOf(await ctx.search.noteVersions({ provider })).symmetricDifference(pathsOf(inventory))
    if (shifted.size === 0) await send(ids.map((id) => ({ id })))
    else for (const id of ids) failures.set(id, UNCONFIRMED)
    onProgress?.({ done: total, total })
  }
  if (total > 0) await server.client.indices.refresh({ index })
  return failures
}
