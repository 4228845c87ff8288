import type { ToolResult, ToolResultView } from '@deepseek-ai/dsh-tools'
import { oneLine } from '@dsh-search/search/presentation'
import { readMeta } from '../meta.ts'
import { pageLines, shownLinks } from './render.ts'
import { META, type NoteReadMeta, type NoteReadValue } from './schema.ts'

const MAX_TITLE_LENGTH = 200

export function toMeta({ title, links, backlinks, ...page }: NoteReadValue): NoteReadMeta {
  return {
    version: 1,
    ...page,
    title: oneLine(title, MAX_TITLE_LENGTH),
    links: shownLinks(links),
    linkCount: links.length,
    backlinks: shownLinks(backlinks),
    backlinkCount: backlinks.length,
  }
}

/** DSH's stock card for a file that was read. */
export function resultCard(result: ToolResult): ToolResultView | undefined {
  const meta = readMeta(META, result)
  if (!meta) return undefined
  const { title, path, line, totalLines } = meta
  const lang = /\.(?:txt|pdf|docx)$/i.test(path) ? {} : { lang: 'md' }
  return { card: 'read', title, path, offset: line, lines: pageLines(meta), totalLines, ...lang }
}
