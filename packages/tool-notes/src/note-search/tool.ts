import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type ToolDefinition } from '@deepseek-ai/dsh-tools'
import { checkArguments, type NoteHit } from '@dsh-search/search'
import { hitDetails } from '@dsh-search/search/presentation'
import { filtersOf } from '../filters.ts'
import { remarksOf } from '../remarks.ts'
import { resultCard, toMeta } from './card.ts'
import { renderHits } from './render.ts'
import { type Hit, PARAMETERS, VALUE, withDefaults } from './schema.ts'

export function noteSearchTool(ctx: Context, provider?: string): ToolDefinition {
  return defineTool({
    name: 'note_search',
    description:
      "Search the user's own notes (Obsidian, Logseq or a plain folder, with its PDF and Word files; Chinese and English). Use it rather than web_search for anything that the user wrote down: decisions, plans, meetings, journals, how-tos. " +
      'Returns a line per hit, as "path:line (headings): text", with the best note first, and how many more hits there are. Paths are relative to the notes folder. Narrow it with the filters, never with operators in the query. The latest edits are always included.',
    parameters: PARAMETERS,
    output: {
      schema: VALUE,
      render: (args, value) => [{ type: 'text', text: renderHits(args, value) }],
      presentationMeta: toMeta,
    },
    isConcurrencySafe: () => true,
    async execute(args, { signal }) {
      checkArguments(args, PARAMETERS)
      const result = await ctx.search.searchNotes({ ...withDefaults(args), ...filtersOf(args) }, { provider, signal })
      return { hits: result.hits.map(toHit), total: result.total, ...remarksOf(result) }
    },
    presentCall: ({ query }) => ({ card: 'generic', kind: 'search', title: query }),
    presentResult: (_args, result) => resultCard(result),
  })
}

function toHit(hit: NoteHit): Hit {
  const { path, line, snippet, url } = hit
  return { path, line, snippet, url, ...hitDetails(hit) }
}
