import type { Context } from '@deepseek-ai/cordis'
import { type Config, indexOptions } from './config.ts'
import { HttpEmbedder } from './embedding/embedder.ts'
import { LocalNotesProvider } from './provider.ts'

export { Config } from './config.ts'

export const name = 'search-local-notes'
export const inject = ['search']

export function apply(ctx: Context, config: Config): void {
  const embedder = config.embedding && new HttpEmbedder(ctx, config.embedding)
  ctx.effect(() => () => embedder?.close())
  const provider = new LocalNotesProvider(config.id, indexOptions(ctx, config), embedder)
  ctx.effect(() => () => provider.close())
  ctx.search.register(provider)
}
