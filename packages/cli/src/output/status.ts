import type { IndexStatus } from '@dsh-search/search'
import { count } from '@dsh-search/search/presentation'

const MEGABYTES = { style: 'unit', unit: 'megabyte', maximumSignificantDigits: 3 } as const

/** The report on an index, with every skipped file: the model's text has room for only some. */
export function statusLines({ root, notes, location, bytes, skipped, notices = [] }: IndexStatus): string[] {
  return [
    `${count(notes, 'note')} in ${root}`,
    `Index: ${(bytes / 1e6).toLocaleString('en', MEGABYTES)} in ${location ?? 'memory'}`,
    ...notices,
    `${count(skipped.length, 'file')} skipped${skipped.length > 0 ? ':' : '.'}`,
    ...skipped.map(({ path, reason }) => `  ${path} (${reason})`),
  ]
}
