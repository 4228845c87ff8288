import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type ToolDefinition } from '@deepseek-ai/dsh-tools'
import { capText, checkArguments, type NoteText, type Position } from '@dsh-search/search'
import { resultCard, toMeta } from './card.ts'
import { linesThatFit, MAX_BODY_LENGTH, renderNote } from './render.ts'
import { type NoteReadValue, PARAMETERS, VALUE } from './schema.ts'

export function noteReadTool(ctx: Context, provider?: string): ToolDefinition {
  return defineTool({
    name: 'note_read',
    description:
      "Read one of the user's notes, or one section of it, and see which notes it links to and which link to it. After note_search, give a hit's path, and a line a little above the hit. " +
      'Returns the text as "line: text". A long note comes in pages, and the result says how to go on.',
    parameters: PARAMETERS,
    output: {
      schema: VALUE,
      render: (_args, value) => [{ type: 'text', text: renderNote(value) }],
      presentationMeta: (_args, value) => toMeta(value),
    },
    isConcurrencySafe: () => true,
    async execute(args, { signal }) {
      checkArguments(args, PARAMETERS)
      const note = await ctx.search.readNote({ ...args, maxLength: MAX_BODY_LENGTH }, { provider, signal })
      return toValue(capText(note, { limit: linesThatFit(note) }))
    },
    presentCall: ({ note }) => ({ card: 'generic', kind: 'read', title: note }),
    presentResult: (_args, result) => resultCard(result),
  })
}

function toValue(note: NoteText): NoteReadValue {
  const { path, url, title, text, totalLines, pages, next, links, backlinks } = note
  return {
    path,
    url,
    title,
    ...toPosition(note),
    text,
    totalLines,
    ...(pages && { pages: [...pages] }),
    ...(next && { next: toPosition(next) }),
    links: [...links],
    backlinks: [...backlinks],
  }
}

function toPosition({ line, column = 1 }: Position): Position {
  return { line, ...(column > 1 && { column }) }
}
