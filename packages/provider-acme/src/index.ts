import type { Context } from '@deepseek-ai/cordis'
import type { Config } from './config.ts'
import { AcmeProvider } from './provider.ts'

export { Config } from './config.ts'

export const name = 'search-acme'
export const inject = ['search']

export function apply(ctx: Context, config: Config): void {
  const provider = new AcmeProvider(ctx, config)
  ctx.effect(() => () => provider.close())
  ctx.search.register(provider)
}
