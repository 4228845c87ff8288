import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-system-prompt'
import Schema from '@deepseek-ai/schemastery'
import { noteIndexTool } from './note-index/tool.ts'
import { noteListTool } from './note-list/tool.ts'
import { noteReadTool } from './note-read/tool.ts'
import { noteSearchTool } from './note-search/tool.ts'
import { PROMPT_SECTION } from './prompt.ts'

export type { NoteIndexMeta, NoteIndexValue } from './note-index/schema.ts'
export type { NoteListMeta, NoteListValue } from './note-list/schema.ts'
export type { NoteReadMeta, NoteReadValue } from './note-read/schema.ts'
export type { NoteSearchMeta, NoteSearchValue } from './note-search/schema.ts'

export const name = 'search-tool-notes'
export const inject = ['search', 'tools', 'systemPrompt']

export interface Config {
  /** The id of the notes provider. Without it, the registry chooses the only usable one. */
  provider?: string
  /** Whether `note_index` offers `run_in_background`. True by default. */
  enableRunInBackground?: boolean
}

export const Config: Schema<Config> = Schema.object({
  provider: Schema.string().description('The id of the notes provider to use, when there are several.'),
  enableRunInBackground: Schema.boolean().default(true).description('Let note_index run as a background job.'),
})

/** Registers the note tools whether or not a provider is there, so that the model's tool list is stable. */
export function apply(ctx: Context, { provider, enableRunInBackground = true }: Config): void {
  ctx.systemPrompt.section(PROMPT_SECTION)
  for (const tool of [noteSearchTool, noteListTool, noteReadTool]) ctx.tools.register(tool(ctx, provider))
  ctx.tools.register(noteIndexTool(ctx, provider, enableRunInBackground))
}
