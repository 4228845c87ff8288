import type { ParsedNote } from '../parse/types.ts'
import { withoutExtension } from '../walk/file-names.ts'
import { TermCounter } from './counter.ts'
import { loosen } from './fold.ts'
import { buildFilter } from './grams.ts'
import { keysOf } from './keys.ts'
import { frequencySlot, KEY_SLOT, nameSlot } from './slots.ts'
import { STOP_WORDS } from './stop-words.ts'
import { unitsOf } from './words.ts'

/** How many more times a term counts for where it stands, beside its place in the text. */
const NAME_WEIGHT = 1
const HEADING_WEIGHT = 1
/** A folder files a note under a subject, as a tag does. */
const TAG_WEIGHT = 2

export interface Analysis {
  /** In words and CJK characters. */
  readonly length: number
  /** By slot (see `slots.ts`): its terms, if any, with spaces between them. */
  readonly rows: readonly (string | undefined)[]
  /** Of the path and the text. */
  readonly filter: Uint8Array
}

const counter = new TermCounter()

export function analyse(path: string, text: string, note: ParsedNote): Analysis {
  const loosePath = loosen(path)
  const loose = unitsOf(`${loosePath}\n${loosen(text)}`)
  const names = [...new Set(note.outline.names.map(loosen))]

  const length = counter.add(withoutExtension(loosePath)) + counter.add(loose.subarray(loosePath.length))
  counter.add(names.join('\n'), NAME_WEIGHT)
  counter.add(loosen(note.outline.headings.map(({ text }) => text).join('\n')), HEADING_WEIGHT)
  counter.add(loosen(note.outline.tags.join('\n')), TAG_WEIGHT)
  counter.add(loosePath.slice(0, loosePath.lastIndexOf('/') + 1), TAG_WEIGHT)
  const rows = counter.drain(frequencySlot)
  rows[KEY_SLOT] = keysOf(path, note).join(' ')
  for (const [term, nameLength] of shortestNames(names)) {
    const slot = nameSlot(nameLength)
    rows[slot] = rows[slot] ? `${rows[slot]} ${term}` : term
  }

  return {
    length,
    rows,
    filter: buildFilter(loose),
  }
}

/** For each term of the names, the length of the shortest name that holds it. */
function shortestNames(names: readonly string[]): Map<string, number> {
  const lengths = new Map<string, number>()
  for (const name of names) {
    if (counter.add(name) === 0) continue
    const terms = counter.drain(() => 0)[0]!.split(' ')
    const length = terms.filter((term) => !STOP_WORDS.has(term)).length || terms.length
    for (const term of terms) lengths.set(term, Math.min(length, lengths.get(term) ?? length))
  }
  return lengths
}
