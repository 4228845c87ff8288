import type { Context } from '@deepseek-ai/cordis'
import { defineTool, type ToolDefinition } from '@deepseek-ai/dsh-tools'
import type { NoteHit, NoteSearchResult } from '@dsh-search/search'
import { hitDetails } from '@dsh-search/search/presentation'
import { resultCard, toMeta } from './card.ts'
import { renderHits } from './render.ts'
import { type Hit, type NoteSearchValue, PARAMETERS, VALUE, withDefaults } from './schema.ts'

export function noteSearchTool(ctx: Context, provider?: string): ToolDefinition {
  return defineTool({
    name: 'note_search',
    description:
      "Search the user's own notes (Obsidian, Logseq or a plain folder; Chinese and English). Use it rather than web_search for anything that the user wrote down: decisions, plans, meetings, journals, how-tos. " +
      'Returns a line per hit, as "path:line (headings): text", with the best note first, and how many more hits there are. Paths are relative to the notes folder. The latest edits are always included.',
    parameters: PARAMETERS,
    output: {
      schema: VALUE,
      render: (args, value) => [{ type: 'text', text: renderHits(args, value) }],
      presentationMeta: toMeta,
    },
    isConcurrencySafe: () => true,
    execute: async (args, { signal }) =>
      toValue(await ctx.search.searchNotes(withDefaults(args), { provider, signal })),
    presentCall: ({ query }) => ({ card: 'generic', kind: 'search', title: query }),
    presentResult: (_args, result) => resultCard(result),
  })
}

// DSH refuses a value with an undeclared or `undefined` property, so each field is copied only if it is there.
function toValue({
  hits,
  total,
  skipped = [],
  skippedCount = skipped.length,
  notices,
}: NoteSearchResult): NoteSearchValue {
  return {
    hits: hits.map(toHit),
    total,
    ...(skippedCount > 0 && { skipped: skipped.map(({ path, reason }) => ({ path, reason })), skippedCount }),
    ...(notices?.length && { notices: [...notices] }),
  }
}

function toHit(hit: NoteHit): Hit {
  const { path, line, snippet, url } = hit
  return { path, line, snippet, url, ...hitDetails(hit) }
}
