import { MAX_TEXT_LENGTH } from '@dsh-search/search/presentation'

/** The line that says how to go on after `next` of `total` items, if any are left. */
export function nextPage(next: number, total: number, wasCut: boolean): string[] {
  if (next >= total) return []
  const cut = wasCut ? `Cut to stay under ${MAX_TEXT_LENGTH} characters. ` : ''
  return [`${cut}${total - next} more: repeat the call with offset ${next}.`]
}
