import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-web'
import Schema from '@deepseek-ai/schemastery'
import { DEFAULT_DEADLINE_MS, MAX_DEADLINE_MS, MAX_LIMIT } from '@dsh-search/search'
import { toWebResult } from '@dsh-search/search/presentation'

export const name = 'search-web-bridge'
export const inject = ['search']

export interface Config {
  readonly providers: string[]
  readonly deadlineMs: number
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  providers: Schema.array(Schema.string().required())
    .default([])
    .description('The ids of the providers that answer web_search. Without any, the only usable one.'),
  deadlineMs: Schema.natural()
    .min(1)
    .max(MAX_DEADLINE_MS)
    .default(DEFAULT_DEADLINE_MS)
    .description('How long the slowest source may hold up the others.'),
})

/** Offers `ctx.search` to DSH's web service, which uses it once the `web` row says `searchProvider: dsh-search`. */
export function apply(ctx: Context, config: Config): void {
  ctx.inject(['web'], ({ web }) => {
    web.registerSearchProvider({
      id: 'dsh-search',
      // The registry's own error names the source that is not set up; the web service's would not.
      available: () => true,
      async search({ query, maxResults = MAX_LIMIT }, signal) {
        const request = { query, limit: Math.min(maxResults, MAX_LIMIT) }
        return toWebResult(await ctx.search.searchSources(request, { ...config, signal }))
      },
    })
  })
}
