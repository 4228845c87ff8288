import type { Outline } from '../parse/types.ts'
import type { Excerpt } from '../types.ts'

export interface Paged {
  /** In a PDF: each page that the text is on, with the first of its lines in the text. */
  readonly pages?: readonly { readonly page: number; readonly line: number }[]
}

export function pagesOf({ line, text }: Excerpt, { pages: starts }: Outline): Paged {
  if (!starts) return {}
  const end = line + text.split('\n').length
  const pages = starts
    .map((first, at) => ({ page: at + 1, line: Math.max(first, line) }))
    .filter(({ page, line }) => line < Math.min(end, starts[page] ?? end))
  return { pages }
}
