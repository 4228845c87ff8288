import type { ToolResult, ToolResultView } from '@deepseek-ai/dsh-tools'
import { oneLine } from '@dsh-search/search/presentation'
import { readMeta } from '../meta.ts'
import { renderList } from './render.ts'
import { META, type NoteListArgs, type NoteListMeta, type NoteListValue, toRequest } from './schema.ts'

const MAX_TITLE_LENGTH = 200

/** Only the notes that the model was shown: a whole page may hold 2,000 tasks. */
export function toMeta(args: NoteListArgs, value: NoteListValue): NoteListMeta {
  const { limit: _, ...request } = toRequest(args)
  return { version: 1, ...request, ...value, notes: renderList(args, value).notes }
}

/** Such as `Notes with open tasks (tags: project; after: 2026-09-01)`. */
export function listTitle({ filters, tasks }: Pick<NoteListMeta, 'filters' | 'tasks'>): string {
  const terms = Object.entries(filters ?? {}).map(([name, value]) => `${name}: ${[value].flat().join(', ')}`)
  return oneLine(
    `Notes${tasks ? ` with ${tasks} tasks` : ''}${filters ? ` (${terms.join('; ')})` : ''}`,
    MAX_TITLE_LENGTH,
  )
}

/** DSH's stock search card: of the task lines if they were asked for, else of the paths. */
export function resultCard(result: ToolResult): ToolResultView | undefined {
  const meta = readMeta(META, result)
  if (!meta) return undefined
  const { notes, total } = meta
  const card = { card: 'search', title: listTitle(meta), truncated: notes.length < total } as const
  if (!meta.tasks) return { ...card, shape: 'paths', paths: notes.map(({ path }) => path), total }
  const files = notes.map(({ path, tasks = [] }) => ({
    path,
    matches: tasks.map(({ line, text }) => ({ lineNumber: line, line: text })),
  }))
  // This shape counts lines, and the tasks of notes on other pages are not known.
  const taskTotal = notes.reduce((sum, { taskCount = 0 }) => sum + taskCount, 0)
  const truncated = card.truncated || files.flatMap(({ matches }) => matches).length < taskTotal
  return { ...card, shape: 'matches', files, truncated, total: taskTotal }
}
