import type { Context } from '@deepseek-ai/cordis'
import { followSettings } from '@dsh-search/search'
import { type Config, indexOptions } from './config.ts'
import { HttpEmbedder } from './embedding/embedder.ts'
import { LocalNotesProvider } from './provider.ts'
import { notesSection, savedFolder } from './settings.ts'

export { Config } from './config.ts'

export const name = 'search-local-notes'
export const inject = ['search']

export function apply(ctx: Context, config: Config): void {
  const embedder = config.embedding && new HttpEmbedder(ctx, config.embedding)
  ctx.effect(() => () => embedder?.close())
  const options = indexOptions(ctx, config)
  const provider = new LocalNotesProvider(config, options, embedder)
  ctx.effect(() => () => provider.close())
  ctx.search.register(provider)
  followSettings(ctx, notesSection(config.id, options.root), ({ root }) => provider.open(root && savedFolder(root)))
}
