import { invalid } from './errors.ts'
import { oneLine } from './presentation.ts'
import type { NoteFilters } from './types.ts'

/** A note must pass every value, so a longer list is a mistake. */
export const MAX_FILTER_VALUES = 20
/** Room for a deep folder, or a URL as a property's value. */
export const MAX_FILTER_LENGTH = 500

/** One tag. Logseq allows spaces in it. */
const TAG = /^#?[^#,，](?!.*(?:[,，]|\s#))/s
/** `key` or `key=value`, and not `key: value`, `key=` or a comparison, which would quietly match nothing. */
const PROPERTY = /^(?:(?!:[:\s])[^=<>])+(?:(?<!!)=[^=].*)?$/s

/** `filters` trimmed, without the empty values that models send for "none". `undefined` if no filter is left. */
export function usedFilters({ folder, tags, properties, after, before }: NoteFilters = {}): NoteFilters | undefined {
  const used = Object.entries({ folder, tags, properties, after, before })
    .map(([name, value = '']) => {
      const trimmed = typeof value === 'string' ? value.trim() : value.map((item) => item.trim()).filter(Boolean)
      return [name, trimmed] as const
    })
    .filter(([, value]) => value.length > 0)
  return used.length > 0 ? Object.fromEntries(used) : undefined
}

/** `request` with only its used filters. Throws `SEARCH_INVALID_REQUEST` for a malformed one. */
export function withCheckedFilters<Request extends { readonly filters?: NoteFilters }>({
  filters: given,
  ...rest
}: Request): Omit<Request, 'filters'> & { readonly filters?: NoteFilters } {
  const filters = usedFilters(given)
  if (!filters) return rest
  const { folder = '', tags = [], properties = [], after, before } = filters
  checkLength('folder', folder)
  checkList('tags', tags, TAG, 'Give one tag per item, such as ["project", "work/2026"].')
  checkList(
    'properties',
    properties,
    PROPERTY,
    'Give each as "key" or "key=value", such as ["status=active"]. There are no other comparisons.',
  )
  checkDate('after', after)
  checkDate('before', before)
  if (after && before && after > before) {
    throw invalid(`after (${after}) is later than before (${before}), so no note can match. Swap them.`)
  }
  return { ...rest, filters }
}

function checkLength(name: string, value: string): void {
  if (value.length <= MAX_FILTER_LENGTH) return
  throw invalid(`${name} has a value of ${value.length} characters; the limit is ${MAX_FILTER_LENGTH}. Shorten it.`)
}

function checkList(name: string, values: readonly string[], form: RegExp, advice: string): void {
  if (values.length > MAX_FILTER_VALUES) {
    throw invalid(`${name} has ${values.length} values; the limit is ${MAX_FILTER_VALUES}. A note must have them all.`)
  }
  for (const value of values) {
    checkLength(name, value)
    if (!form.test(value)) throw invalid(`${name} holds "${oneLine(value, MAX_FILTER_LENGTH)}". ${advice}`)
  }
}

function checkDate(name: string, value?: string): void {
  if (value === undefined) return
  // `Date` rolls 30 February over into March, so a real day is one that comes back as it was given.
  if (/^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value)) return
  throw invalid(`${name} is "${oneLine(value, 40)}". Use a real day as YYYY-MM-DD, such as 2026-09-03.`)
}
