import type { Outline } from '../parse/types.ts'
import type { Excerpt } from '../types.ts'

export function pagesOf(
  { line, text }: Pick<Excerpt, 'line' | 'text'>,
  { pages: starts }: Outline,
): Pick<Excerpt, 'pages'> {
  if (!starts) return {}
  const end = line + text.split('\n').length
  const pages = starts
    .map((first, at) => ({ page: at + 1, line: Math.max(first, line) }))
    .filter(({ page, line }) => line < Math.min(end, starts[page] ?? end))
  return { pages }
}
