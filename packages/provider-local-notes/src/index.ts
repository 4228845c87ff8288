import type { Context } from '@deepseek-ai/cordis'
import { type Config, indexOptions } from './config.ts'
import { LocalNotesProvider } from './provider.ts'

export { Config } from './config.ts'

export const name = 'search-local-notes'
export const inject = ['search']

export function apply(ctx: Context, config: Config): void {
  const provider = new LocalNotesProvider(config.id, indexOptions(ctx, config))
  ctx.effect(() => () => provider.close())
  ctx.search.register(provider)
}
