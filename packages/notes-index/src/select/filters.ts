import { posix } from 'node:path'
import { type KeyKind, keyOf, propertyKey, tagName } from '../analyse/keys.ts'
import { SLOT_BITS } from '../analyse/slots.ts'
import type { Entry } from '../store/catalog.ts'
import type { Store } from '../store/store.ts'
import type { Filters } from '../types.ts'
import { dayOf, parseDay } from './day.ts'
import { unclearDateNotices, unknownKeyNotice } from './notices.ts'

export interface Selection {
  /** Whether the note `id` passes the filters. */
  has(id: number): boolean
  readonly notices: readonly string[]
}

interface Condition {
  readonly kind: KeyKind
  readonly key: string
  /** What the keys start with that could have been meant instead. */
  readonly family?: string
}

function propertyCondition(store: Store, property: string): Condition {
  const [name = '', value] = property.split(/=(.*)/s)
  const isKnown = store.postings(propertyKey(name)).length > 0
  if (value === undefined || !isKnown) return { kind: 'property', key: propertyKey(name) }
  return { kind: 'property', key: propertyKey(name, value), family: propertyKey(name, '') }
}

function conditionsOf(store: Store, { folder = '', tags = [], properties = [] }: Filters): Condition[] {
  const path = posix.normalize(folder.trim().replaceAll('\\', '/')).replace(/^\/|\/$/g, '')
  return [
    ...(path === '.' || path === '' ? [] : [{ kind: 'folder', key: keyOf('folder', path) } as const]),
    ...tags.map((tag) => ({ kind: 'tag', key: keyOf('tag', tagName(tag)) }) as const),
    ...properties.map((property) => propertyCondition(store, property)),
  ]
}

/** The notes that pass `filters`. It reads the store, so it lives within one `Store.read`. */
export function select(store: Store, filters: Filters = {}): Selection {
  const { byId } = store.catalog
  const conditions = conditionsOf(store, filters)
  const notices: string[] = []
  const met = new Uint16Array(byId.length)
  for (const { kind, key, family } of conditions) {
    const postings = store.postings(key)
    if (postings.length === 0) notices.push(unknownKeyNotice(store, kind, key, family))
    for (const rowid of postings) met[rowid >>> SLOT_BITS]!++
  }
  const meetsAll = (id: number): boolean => met[id] === conditions.length
  if (!filters.after && !filters.before) return { has: meetsAll, notices }

  const first = parseDay(filters.after || '0000-00-00')
  const last = parseDay(filters.before || '9999-99-99')
  const isInRange = (entry: Entry): boolean => {
    const day = dayOf(entry)
    return day >= first && day <= last
  }
  return {
    has: (id) => meetsAll(id) && isInRange(byId[id]!),
    notices: [...notices, ...unclearDateNotices(store, ({ id }) => meetsAll(id))],
  }
}
