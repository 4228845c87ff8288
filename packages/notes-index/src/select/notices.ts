import { distance } from 'fastest-levenshtein'
import { type KeyKind, keyOf, valueOfKey } from '../analyse/keys.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Store } from '../store/store.ts'

const MAX_SUGGESTIONS = 5

/** Says that no note has `key`, and which keys that start like `family` come nearest. */
export function unknownKeyNotice(store: Store, kind: KeyKind, key: string, family = keyOf(kind, '')): string {
  const wanted = valueOfKey(key)
  const remoteness = (value: string): number =>
    // People often leave out the parents of a folder or tag.
    Math.min(distance(wanted, value), distance(wanted, value.slice(value.lastIndexOf('/') + 1)) + 0.5) -
    (value.includes(wanted) ? wanted.length : 0)
  const nearest = store
    .termsStarting(family)
    // Values are offered only within one property.
    .filter((term) => kind !== 'property' || term.includes('=') === family.includes('='))
    .map((term) => ({ term, remoteness: remoteness(valueOfKey(term)) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .values()
    // A term outlives its last note until its segment is merged.
    .filter(({ term }) => store.postings(term).length > 0)
    .take(MAX_SUGGESTIONS)
    .map(({ term }) => `"${valueOfKey(term).slice(0, 100)}"`)
    .toArray()
  return `No note has the ${kind} "${wanted}".${nearest.length > 0 ? ` The nearest are ${nearest.join(', ')}.` : ''}`
}

/** Says which of the notes that `isConcerned` picks are dated by their last change although they give a date. */
export function unclearDateNotices(store: Store, isConcerned: (entry: Entry) => boolean): string[] {
  const [first, ...others] = store.holders(keyOf('has', 'unclear date')).filter(isConcerned).sort(byPath)
  if (!first) return []
  const more = others.length > 0 ? ` The same goes for ${others.length} more.` : ''
  return [
    `The date "${store.outline(first)!.unclearDate}" of ${first.path} is ambiguous or not a day, so the day of its last change is used; write it as YYYY-MM-DD.${more}`,
  ]
}

/** `answer` with these notices before its own. The field is absent when there are none. */
export function withNotices<T extends { readonly notices?: readonly string[] }>(
  answer: T,
  notices: readonly string[],
): T {
  return notices.length > 0 ? { ...answer, notices: [...notices, ...(answer.notices ?? [])] } : answer
}
