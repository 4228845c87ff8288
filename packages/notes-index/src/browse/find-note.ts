import { posix, sep } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import { fold } from '../analyse/fold.ts'
import { NotesError } from '../errors.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Vault } from '../sync/vault.ts'
import { isNoteName, withoutExtension } from '../walk/file-names.ts'
import type { Names } from './links.ts'

const MAX_CANDIDATES_SHOWN = 20
/** More `#` than any name and trail of headings have. */
const MAX_SPLITS = 10

/** A whole path means one note. Else a file's name comes before the titles and aliases of others. */
function candidates(names: Names, name: string): Entry[] {
  const path = posix.normalize(name.replaceAll(sep, '/')).replace(/^\//, '')
  const whole = (isNoteName(path) || name.includes('/')) && names.at(path)
  if (whole) return [whole]
  const files = names.endingIn(path)
  return files.length > 0 ? files : names.called(name)
}

/** The ways to read `reference` as a name and a heading. A name may itself hold `#`, so the longest comes first. */
function readings(reference: string): { name: string; heading?: string }[] {
  const splits = Array.from(reference.matchAll(/#/g).take(MAX_SPLITS), ({ index }) => ({
    name: reference.slice(0, index).trim(),
    heading: reference.slice(index + 1).trim(),
  }))
  return [{ name: reference }, ...splits.reverse()].filter(({ name }) => name)
}

/** The indexed note that `reference` means. No path is opened, so nothing outside the index can be reached. */
export function findNote(vault: Vault, names: Names, reference: string): { entry: Entry; heading?: string } {
  const trimmed = reference.trim()
  const link = /^!?\[\[([^|]*?)(?:\\?\|.*)?\]\]$/s.exec(trimmed)?.[1]?.trim()
  const target = link ?? (trimmed.startsWith(vault.root + sep) ? trimmed.slice(vault.root.length) : trimmed)
  // A path may be copied from a Markdown link, or from Windows.
  const asInLink = percentDecode(target).replaceAll('\\', '/')
  for (const { name, heading } of [...readings(target), ...readings(asInLink)]) {
    const [entry, ...others] = candidates(names, name).sort(byPath)
    if (!entry) continue
    if (others.length === 0) return { entry, heading }
    const paths = [entry, ...others].slice(0, MAX_CANDIDATES_SHOWN).map(({ path }) => path)
    throw new NotesError(
      `${others.length + 1} notes are called "${name}". Give the path of one: ${paths.join(', ')}`,
      'NOTE_AMBIGUOUS',
    )
  }
  const wanted = `/${fold(withoutExtension(target))}`
  const skipped = vault.skipped().find(({ path }) => `/${fold(withoutExtension(path))}`.endsWith(wanted))
  const message = skipped
    ? `${skipped.path} cannot be read: ${skipped.reason}.`
    : `No note has the path, title or alias "${target}". Search for it, and give the path of a hit.`
  throw new NotesError(message, 'NOTE_NOT_FOUND')
}
