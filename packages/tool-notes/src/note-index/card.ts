import type { ToolResult, ToolResultView } from '@deepseek-ai/dsh-tools'
import { count, remarks } from '@dsh-search/search/presentation'
import { readMeta } from '../meta.ts'
import { renderStatus } from './render.ts'
import { META, type NoteIndexArgs, type NoteIndexMeta, type NoteIndexValue } from './schema.ts'

/** Only what the model was shown: a vault may have thousands of skipped files. */
export function toMeta(value: NoteIndexValue): NoteIndexMeta {
  if (value.kind === 'background') return { version: 1, ...value }
  const { skipped, notices } = value
  return {
    version: 1,
    ...value,
    skipped: renderStatus(value).skipped,
    skippedCount: skipped.length,
    ...(notices && { notices: remarks({ notices }) }),
  }
}

export function callTitle({ rebuild }: NoteIndexArgs): string {
  return `${rebuild ? 'Rebuild' : 'Update'} the notes index`
}

/** DSH's plain card, which shows the text below this title. */
export function resultCard(result: ToolResult): ToolResultView | undefined {
  const meta = readMeta(META, result)
  if (!meta) return undefined
  if (meta.kind === 'background') return { card: 'generic', title: `Indexing notes as job ${meta.jobId}` }
  const skipped = meta.skippedCount > 0 ? `, ${count(meta.skippedCount, 'file')} skipped` : ''
  return { card: 'generic', title: `${count(meta.notes, 'note')} indexed${skipped}` }
}
