import markdownIt, { type Token } from 'markdown-it'
import { Unsearchable } from '../read/text.ts'
import { plainText, type References, scanInline } from './inline.ts'
import type { Heading, TaskState } from './types.ts'

/** Enough to tell a heading from its neighbours. */
const MAX_HEADING_LENGTH = 300
/** Outlines that people write stay under 30. markdown-it counts two levels for each, and drops what lies deeper. */
const MAX_LIST_DEPTH = 100

// These two rules can take quadratic time. Without them, quotes and link definitions are read as paragraphs.
const markdown = markdownIt('commonmark', { maxNesting: 2 * MAX_LIST_DEPTH + 1 }).disable(['blockquote', 'reference'])

/** Checkboxes, and Logseq's keywords. `[-]` and CANCELED are neither open nor done. */
const TASK = /^(?:(\[[ /]\]|TODO|DOING|NOW|LATER|WAIT|WAITING|IN-PROGRESS)|\[[xX]\]|DONE)\s/
/** The start of a list item that is read as a line of a paragraph, as one in a quote or callout is. */
const INNER_BULLET = /^[> \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+/

export interface Structure {
  readonly headings: Heading[]
  readonly tasks: Record<TaskState, number[]>
}

/** The headings and tasks outside code. The tags and links go to `references`. */
export function parseMarkdown(body: string, references: References): Structure {
  const { headings, tasks }: Structure = { headings: [], tasks: { open: [], done: [] } }
  const addTask = (item: string, line: number): void => {
    const task = TASK.exec(item)
    if (task) tasks[task[1] ? 'open' : 'done'].push(line)
  }
  const tokens: Token[] = []
  markdown.block.parse(body, markdown, {}, tokens)
  tokens.forEach(({ type, level, content, map }, at) => {
    if (type === 'list_item_open' && level >= 2 * MAX_LIST_DEPTH) {
      throw new Unsearchable(`its lists are nested deeper than the limit of ${MAX_LIST_DEPTH}`)
    }
    if (type !== 'inline') return
    const line = map![0] + 1
    const block = tokens[at - 1]!
    if (block.type === 'heading_open') {
      headings.push({ line, level: Number(block.tag[1]), text: plainText(content.slice(0, MAX_HEADING_LENGTH)) })
    }
    if (tokens[at - 2]?.type === 'list_item_open') addTask(content, line)
    if (/ \[.\]/.test(content)) {
      content.split('\n').forEach((text, index) => {
        if (INNER_BULLET.test(text)) addTask(text.replace(INNER_BULLET, ''), line + index)
      })
    }
    scanInline(content, references)
  })
  return { headings, tasks }
}
