import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import { REPOSITORY } from './install.ts'
import { openNotes } from './runtime.ts'

/** A teammate who has no notes, and has the overlay for a pushed index. Use it with `await using`. */
export function openTeammate(server: string, index: string) {
  const [{ id, config }] = load(readFileSync(join(REPOSITORY, 'profiles/overlays/team-notes.yml'), 'utf8'))
  return openNotes({}, { rows: { [id]: { config: { ...config, url: `${server}/${index}/_search` } } } })
}
