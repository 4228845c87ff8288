import type { SkippedFile } from '@dsh-search/search'

/** The model's text stays under this. DSH later prunes a result of over 8,192 characters. */
export const MAX_TEXT_LENGTH = 8000
/** With this bound on the remarks, one item always has room beside them. */
const MAX_REMARKS_LENGTH = 1500
const MAX_SKIPPED_LENGTH = 400

const CONTROL_CHARACTERS = /[\p{Cc}\u2028\u2029]/gu

/** `text` on one line of at most `max` characters, with nothing that a terminal would obey. */
export function oneLine(text: string, max: number): string {
  return clip(text.replace(CONTROL_CHARACTERS, ' '), max)
}

function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/** `1 note`, `2 notes`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`
}

interface Remarks {
  readonly notices?: readonly string[]
  readonly skipped?: readonly SkippedFile[]
  readonly skippedCount?: number
}

/** The lines that qualify a result: how many files it could not cover, and the provider's notices. */
export function remarks({ notices = [], skipped = [], skippedCount = skipped.length }: Remarks): string[] {
  const lines = notices.length > 0 ? [oneLine(notices.join(' '), MAX_REMARKS_LENGTH - MAX_SKIPPED_LENGTH)] : []
  if (skippedCount === 0) return lines
  const [first] = skipped
  const example = first ? `${skippedCount > 1 ? ', such as' : ':'} ${first.path} (${first.reason})` : ''
  return [...lines, oneLine(`${count(skippedCount, 'file')} could not be searched${example}.`, MAX_SKIPPED_LENGTH)]
}

/** The text of the most leading `items` that stay under `MAX_TEXT_LENGTH`. `write` must fit for one item. */
export function fit<Item>(items: readonly Item[], write: (shown: readonly Item[]) => string): string {
  for (let size = items.length; ; size--) {
    const text = write(items.slice(0, size))
    if (text.length < MAX_TEXT_LENGTH || size <= 1) return text
  }
}

/** The line that says how to go on after `next` of `total` items, if any are left. */
export function nextPage(next: number, total: number, wasCut: boolean): string[] {
  if (next >= total) return []
  const cut = wasCut ? `Cut to stay under ${MAX_TEXT_LENGTH} characters. ` : ''
  return [`${cut}${total - next} more: repeat the call with offset ${next}.`]
}
