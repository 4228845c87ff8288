import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type { Config } from './config.ts'
import { knowledgeSearchTool, PROMPT_SECTION } from './tool.ts'

export { Config } from './config.ts'
export type { KnowledgeSearchMeta, KnowledgeSearchValue } from './schema.ts'

export const name = 'search-tool-search'
export const inject = ['search', 'tools', 'systemPrompt']

/** Offers the tool whether or not its providers are there, unless `whenAvailable` names one to wait for. */
export function apply(ctx: Context, config: Config): void {
  if (!config.enabled) return
  const tool = knowledgeSearchTool(ctx, config)
  let disposers: (() => void)[] = []
  const update = (): void => {
    const isWanted = !config.whenAvailable || ctx.search.isAvailable(config.whenAvailable)
    if (!isWanted) for (const dispose of disposers.splice(0)) dispose()
    else if (disposers.length === 0) disposers = [ctx.tools.register(tool), ctx.systemPrompt.section(PROMPT_SECTION)]
  }
  ctx.on('search/change', update)
  update()
}
