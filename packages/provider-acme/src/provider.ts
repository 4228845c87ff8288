import type { Context } from '@deepseek-ai/cordis'
import { JsonClient, parseUrl, proxyFromEnv } from '@dsh-search/http'
import { type SearchProvider, type SearchRequest, type SearchResult, trustedEnv } from '@dsh-search/search'
import { type Config, mappingOf } from './config.ts'
import { authorize } from './credential.ts'
import { explain } from './failure.ts'
import { buildRequest, checkEndpoint, plainQuery } from './request.ts'

const SEARXNG_ADVICE = 'SearXNG answers 403 until json is listed under search.formats in its settings.yml.'

let reader: Promise<typeof import('./response.ts')> | undefined

/** A JSON search API. A bad URL or mapping fails the search that uses it, not DSH's boot. */
export class AcmeProvider implements SearchProvider {
  readonly id: string
  /** A search reads it once, as it starts, so a change never mixes one server's key with another's URL. */
  config: Config
  readonly #ctx: Context
  readonly #client: JsonClient

  constructor(ctx: Context, config: Config) {
    this.id = config.id
    this.#ctx = ctx
    this.config = config
    this.#client = new JsonClient(proxyFromEnv((name) => trustedEnv(ctx, name)))
  }

  available(): boolean {
    return Boolean(this.config.url)
  }

  async search({ query: typed, limit }: SearchRequest, signal?: AbortSignal): Promise<SearchResult> {
    const { url = '', apiKeyEnv, preset, timeoutMs } = this.config
    let refusalAdvice = preset === 'searxng' ? SEARXNG_ADVICE : ''
    try {
      const endpoint = parseUrl(url)
      const mapping = mappingOf(this.config)
      checkEndpoint(endpoint, mapping)
      const { request, response, emptyNotice } = mapping
      const { headers, secrets, advice } = await authorize(this.#ctx, endpoint, request.auth, apiKeyEnv)
      refusalAdvice = `${advice} ${refusalAdvice}`
      const query = plainQuery(typed.toWellFormed(), request.operators)
      if (!query)
        return { hits: [], truncated: false, notices: ['The query has no word that this server can search for.'] }
      const reply = await this.#client.request({
        ...buildRequest(endpoint, request, { query, limit }),
        headers: { ...request.headers, ...headers },
        timeoutMs,
        secrets,
        signal,
      })
      // The HTML parser stays out of DSH's boot.
      reader ??= import('./response.ts')
      return (await reader).readReply(reply, { mapping: response, endpoint, limit, secrets, emptyNotice })
    } catch (error) {
      throw explain(error, refusalAdvice)
    }
  }

  close(): Promise<void> {
    return this.#client.close()
  }
}
