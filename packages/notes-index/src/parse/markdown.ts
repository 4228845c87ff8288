import markdownIt, { type Token } from 'markdown-it'
import { Unsearchable } from '../read/text.ts'
import { plainText, type References, scanInline } from './inline.ts'
import { type Heading, MAX_HEADING_LENGTH, type TaskState } from './types.ts'

/** Outlines that people write stay under 30. markdown-it counts two levels for each, and drops what lies deeper. */
const MAX_LIST_DEPTH = 100

// These two rules can take quadratic time. Without them, quotes and link definitions are read as paragraphs.
const markdown = markdownIt('commonmark', { maxNesting: 2 * MAX_LIST_DEPTH + 1 }).disable(['blockquote', 'reference'])

/** Checkboxes, and Logseq's keywords. `[-]` and CANCELED are neither open nor done. */
const TASK = /^(?:(\[[ /]\]|TODO|DOING|NOW|LATER|WAIT|WAITING|IN-PROGRESS)|\[[xX]\]|DONE)\s/
/** The start of a list item that is read as a line of a paragraph, as one in a quote or callout is. */
const INNER_BULLET = /^[> \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+/
const INNER_TASK = /[ \t](?:\[.\]|TODO|DOING|NOW|LATER|WAIT|IN-PROGRESS|DONE)/
const QUOTED_FENCE = /^>[> \t]*(`{3,}(?=[^`]*$)|~{3,})/

export interface Structure {
  readonly headings: Heading[]
  readonly tasks: Record<TaskState, number[]>
  /** The first H1. One in a list item heads only that part of an outline. */
  title?: string
}

/** A paragraph with the lines of fenced code in its quotes left blank. */
function withoutQuotedCode(paragraph: string): string {
  if (!paragraph.includes('>') || !/```|~~~/.test(paragraph)) return paragraph
  let open: string | undefined
  const lines = paragraph.split('\n').map((line) => {
    const quoted = line.trimStart()
    const fence = QUOTED_FENCE.exec(quoted)?.[1]
    if (!quoted.startsWith('>')) open = undefined
    if (!open && !fence) return line
    if (!open) open = fence
    else if (fence?.startsWith(open)) open = undefined
    return ''
  })
  return lines.join('\n')
}

/** The headings and tasks outside code. The tags and links go to `references`. In plain text, indenting makes no code. */
export function parseMarkdown(body: string, references: References, isPlainText: boolean): Structure {
  const structure: Structure = { headings: [], tasks: { open: [], done: [] } }
  const addTask = (item: string, line: number): void => {
    const task = TASK.exec(item)
    if (task) structure.tasks[task[1] ? 'open' : 'done'].push(line)
  }
  const addText = (content: string, line: number): void => {
    const text = withoutQuotedCode(content)
    if (INNER_TASK.test(text)) {
      text.split('\n').forEach((inner, index) => {
        if (INNER_BULLET.test(inner)) addTask(inner.replace(INNER_BULLET, ''), line + index)
      })
    }
    scanInline(text, references)
  }
  const addBlocks = (text: string, firstLine: number, isNested: boolean): void => {
    const tokens: Token[] = []
    markdown.block.parse(text, markdown, {}, tokens)
    tokens.forEach(({ type, level, content, map }, at) => {
      if (type === 'list_item_open' && level >= 2 * MAX_LIST_DEPTH) {
        throw new Unsearchable(`its lists are nested deeper than the limit of ${MAX_LIST_DEPTH}`)
      }
      if (type !== 'inline' && type !== 'code_block') return
      const line = map![0] + firstLine
      const block = tokens[at - 1]
      if (type === 'code_block') {
        // Logseq writes a top-level heading without a bullet, and indents its children right below it.
        const isOutline = !isNested && block?.type === 'heading_close' && tokens[at - 3]!.map![1] === map![0]
        if (isOutline && INNER_BULLET.test(content)) addBlocks(content, line, true)
        else if (isPlainText) addText(content, line)
        return
      }
      if (block?.type === 'heading_open') {
        const heading = { line, level: Number(block.tag[1]), text: plainText(content.slice(0, MAX_HEADING_LENGTH)) }
        structure.headings.push(heading)
        if (heading.level === 1 && block.level === 0) structure.title ||= heading.text
      }
      if (tokens[at - 2]?.type === 'list_item_open') addTask(content, line)
      addText(content, line)
    })
  }
  addBlocks(body, 1, false)
  return structure
}
