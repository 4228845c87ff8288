import type { Context } from '@deepseek-ai/cordis'
import { followSettings, trustedEnv } from '@dsh-search/search'
import type { Config } from './config.ts'
import { AcmeProvider } from './provider.ts'
import { acmeSection, withSettings } from './settings.ts'

export { Config } from './config.ts'

export const name = 'search-acme'
export const inject = ['search']

export function apply(ctx: Context, config: Config): void {
  const inherited = { ...config, url: config.url?.trim() || trustedEnv(ctx, 'ACME_SEARCH_URL') }
  const provider = new AcmeProvider(ctx, inherited)
  ctx.effect(() => () => provider.close())
  ctx.search.register(provider)
  followSettings(ctx, acmeSection(inherited), (saved) => {
    const wasAvailable = provider.available()
    provider.config = withSettings(inherited, saved)
    if (provider.available() !== wasAvailable) ctx.emit('search/change')
  })
}
