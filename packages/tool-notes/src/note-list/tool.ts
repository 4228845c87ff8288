import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type ToolDefinition } from '@deepseek-ai/dsh-tools'
import { checkArguments, type NoteSummary } from '@dsh-search/search'
import { remarksOf } from '../remarks.ts'
import { listTitle, resultCard, toMeta } from './card.ts'
import { renderList } from './render.ts'
import { type Note, PARAMETERS, toRequest, VALUE } from './schema.ts'

export function noteListTool(ctx: Context, provider?: string): ToolDefinition {
  return defineTool({
    name: 'note_list',
    description:
      "List the user's notes by folder, tag, property, date or task state, when there are no words to search for: recent notes, last week's journal, open tasks of a project. " +
      'Returns a line per note, as "path (date): title #tags", and the total. With tasks, each note\'s task lines follow it, as "line: text". Letter case does not matter in filters.',
    parameters: PARAMETERS,
    output: {
      schema: VALUE,
      render: (args, value) => [{ type: 'text', text: renderList(args, value).text }],
      presentationMeta: toMeta,
    },
    isConcurrencySafe: () => true,
    async execute(args, { signal }) {
      checkArguments(args, PARAMETERS)
      const list = await ctx.search.listNotes(toRequest(args), { provider, signal })
      return { notes: list.notes.map(toNote), total: list.total, ...remarksOf(list) }
    },
    presentCall: (args) => ({ card: 'generic', kind: 'search', title: listTitle(toRequest(args)) }),
    presentResult: (_args, result) => resultCard(result),
  })
}

function toNote({ path, url, title, date, tags, tasks, taskCount }: NoteSummary): Note {
  const note = { path, url, title, date, tags: [...tags] }
  if (!tasks) return note
  return { ...note, tasks: tasks.map(({ line, text }) => ({ line, text })), taskCount: taskCount ?? tasks.length }
}
