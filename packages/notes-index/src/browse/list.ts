import { keyOf } from '../analyse/keys.ts'
import type { TaskState } from '../parse/types.ts'
import { dayOf, formatDay } from '../select/day.ts'
import { select } from '../select/filters.ts'
import { unclearDateNotices, withNotices } from '../select/notices.ts'
import { cutLine } from '../snippet/snippet.ts'
import { byPath, type Entry, inPathOrder } from '../store/catalog.ts'
import type { Vault } from '../sync/vault.ts'
import type { Listing, ListQuery, Summary } from '../types.ts'

/** A note with more is better read whole. */
const MAX_TASKS_SHOWN = 20

function summaryOf(vault: Vault, entry: Entry, state?: TaskState): Summary {
  const { title, tags, tasks } = vault.store.outline(entry)!
  const summary = { path: entry.path, title, date: formatDay(dayOf(entry)), tags }
  if (!state) return summary
  const lines = vault.text(entry).split('\n')
  const shown = tasks[state].slice(0, MAX_TASKS_SHOWN).map((line) => ({ line, text: cutLine(lines[line - 1] ?? '') }))
  return { ...summary, tasks: shown, taskCount: tasks[state].length }
}

/** Within a day, notes that are dated by their last change come first, the latest leading. */
function newestFirst(entries: readonly Entry[]): Entry[] {
  return entries
    .map((entry) => ({ entry, day: dayOf(entry), time: entry.day ? 0 : entry.mtimeMs }))
    .sort((a, b) => b.day - a.day || b.time - a.time || byPath(a.entry, b.entry))
    .map(({ entry }) => entry)
}

export function listNotes(vault: Vault, { filters, tasks, sort, limit, offset = 0 }: ListQuery): Listing {
  const { store } = vault
  return store.read(() => {
    const selection = select(store, filters)
    const withTasks = tasks && new Set(store.holders(keyOf('has', tasks)))
    const entries = (sort === 'path' ? store.catalog.ordered(inPathOrder) : store.catalog.ordered(newestFirst)).filter(
      (entry) => selection.has(entry.id) && (!withTasks || withTasks.has(entry)),
    )
    const page = entries.slice(offset, offset + limit)
    const listing: Listing = { notes: page.map((entry) => summaryOf(vault, entry, tasks)), total: entries.length }
    // With a date filter, the selection has named these notes already.
    const dateNotices =
      filters?.after || filters?.before ? [] : unclearDateNotices(store, (entry) => page.includes(entry))
    return withNotices(listing, [...selection.notices, ...dateNotices])
  })
}
