import { count, fit, oneLine } from '@dsh-search/search/presentation'
import { nextPage } from '../paging.ts'
import { remarkLines } from '../remarks.ts'
import { type Note, type NoteListArgs, type NoteListValue, toRequest } from './schema.ts'

/** These bounds keep one note, its tasks and the remarks within the model's text. */
const MAX_PATH_LENGTH = 1000
const MAX_TITLE_LENGTH = 200
const MAX_TAGS = 10
const MAX_TAG_LENGTH = 60
const MAX_TASKS = 20
const MAX_TASK_LENGTH = 200

type Brief = Note & { tagCount?: number }

/** The model's text, and the notes as it shows them. */
export function renderList(args: NoteListArgs, value: NoteListValue): { text: string; notes: Brief[] } {
  const { offset, sort } = toRequest(args)
  const { total } = value
  const notes = value.notes.map(brief)
  if (notes.length === 0) return { text: [noNotes(args, total), ...remarkLines(value)].join('\n'), notes }
  let size = 0
  const text = fit(notes.map(noteLines), (shown) => {
    size = shown.length
    const next = offset + size
    const range = size === total ? count(total, 'note') : `Notes ${offset + 1}-${next} of ${total}`
    return [
      `${range}, ${sort === 'date' ? 'newest first' : 'by path'}:`,
      ...shown,
      ...remarkLines(value),
      ...nextPage(next, total, size < notes.length),
    ].join('\n')
  })
  return { text, notes: notes.slice(0, size) }
}

function brief({ title, tags, tasks, ...rest }: Note): Brief {
  return {
    ...rest,
    title: oneLine(title, MAX_TITLE_LENGTH),
    tags: tags.slice(0, MAX_TAGS).map((tag) => oneLine(tag, MAX_TAG_LENGTH)),
    ...(tags.length > MAX_TAGS && { tagCount: tags.length }),
    ...(tasks && {
      tasks: tasks.slice(0, MAX_TASKS).map(({ line, text }) => ({ line, text: oneLine(text, MAX_TASK_LENGTH) })),
    }),
  }
}

function noteLines({ path, date, title, tags, tagCount, tasks = [], taskCount = tasks.length }: Brief): string {
  const labels = tags.map((tag) => ` #${tag}`).join('') + (tagCount ? ` (${count(tagCount, 'tag')} in all)` : '')
  const lines = [
    `${oneLine(path, MAX_PATH_LENGTH)} (${date}): ${title}${labels}`,
    ...tasks.map(({ line, text }) => `  ${line}: ${text}`),
  ]
  const left = taskCount - tasks.length
  if (left > 0) lines.push(`  ${count(left, 'more task')}: use note_read from line ${(tasks.at(-1)?.line ?? 0) + 1}.`)
  return lines.join('\n')
}

function noNotes(args: NoteListArgs, total: number): string {
  const { offset, filters, tasks } = toRequest(args)
  if (total > 0) return `No notes at offset ${offset}: the list has ${count(total, 'note')}. Use a lower offset.`
  if (tasks) return `No note${filters ? ' that passes these filters' : ''} has ${tasks} tasks.`
  return filters ? 'No note passes these filters. Try fewer.' : 'The notes folder holds no notes.'
}
