// A folder's name is a weak identity: everyone has a `notes`, and a clone may be called anything. These checks apply
// when no name is given.
import type { Plan } from './plan.ts'
import type { Server } from './server.ts'
import { invalidConfig } from './target.ts'
import type { Vault } from './vault.ts'

/** Enough notes to tell a copy by. */
const SAMPLE_SIZE = 200

/** Throws if `plan` would replace or delete a document that another machine or folder wrote. */
export function refuseNamesake({ writes, deletions }: Plan, { name, stamp }: Vault): void {
  const touched = [...writes.flatMap(({ old }) => old ?? []), ...deletions]
  if (touched.every(({ origin }) => origin === stamp.origin)) return
  throw invalidConfig(
    `The vault "${name}" was pushed from another machine or folder, and these notes differ from it. If they are that vault, give --vault "${name}". If not, give --vault another name.`,
  )
}

/** Throws if another vault holds most of the notes of this new one, which would then be found twice. */
export async function refuseCopy(
  { client, quote }: Server,
  index: string,
  { writes }: Plan,
  vault: Vault,
): Promise<void> {
  const step = Math.ceil(writes.length / SAMPLE_SIZE)
  const versions = [...new Set(writes.filter((_, at) => at % step === 0).map(({ version }) => version))]
  const body = {
    query: { terms: { 'sync.version': versions } },
    collapse: { field: 'sync.version' },
    size: SAMPLE_SIZE,
    _source: ['vault'],
  }
  const { hits } = (await client.search({ index, body })).body.hits
  if (hits.length * 2 <= versions.length) return
  const other = quote(String(hits[0]?._source?.vault))
  throw invalidConfig(
    `The index holds most of these notes already, as the vault "${other}". If they are that vault, give --vault "${other}". If not, give --vault "${vault.name}".`,
  )
}
