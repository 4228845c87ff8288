import type { Context } from '@deepseek-ai/cordis'
import { HttpError, type HttpErrorCode, JsonClient, parseUrl, proxyFromEnv } from '@dsh-search/http'
import { describeCredential, headerSafe, requireKey, trustedEnv } from '@dsh-search/search'
import type { EmbeddingConfig } from '../config.ts'

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/
/** What servers answer to an input that is too long or not allowed. llama.cpp and Ollama may say 500. */
const REFUSALS = [400, 413, 422, 500]

const FIXES: Partial<Record<HttpErrorCode, string>> = {
  TIMEOUT: 'The server may be busy, or still loading the model.',
  RATE_LIMITED: 'Try again later.',
  UNREACHABLE: 'Check that the server is up, and check embedding.url.',
}

/** The server may have turned down these texts rather than the request. */
export class Refusal extends Error {}

/** Servers document the endpoint itself, the base of the API, or only the host. */
function endpointOf(text: string): URL {
  const url = parseUrl(text)
  const base = url.pathname.replace(/\/(?:embeddings\/?)?$/, '')
  if (!url.pathname.endsWith('/embeddings')) url.pathname = `${base || '/v1'}/embeddings`
  return url
}

function isVector(value: unknown): value is number[] {
  return Array.isArray(value) && value.length > 0 && value.every(Number.isFinite)
}

function readVectors(reply: unknown, count: number): Float32Array[] {
  const { data } = Object(reply) as { data?: unknown }
  const rows: { index?: number; embedding?: unknown }[] = Array.isArray(data) ? data.map(Object) : []
  const vectors = rows.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => embedding)
  if (vectors.length === count && vectors.every(isVector) && new Set(vectors.map(({ length }) => length)).size === 1)
    return vectors.map((vector) => Float32Array.from(vector))
  throw new HttpError('The reply does not hold one embedding for each input, all of one length.', 'BAD_RESPONSE')
}

/** An OpenAI-compatible `/embeddings` endpoint. */
export class Endpoint {
  readonly #ctx: Context
  readonly #config: EmbeddingConfig
  readonly #client: JsonClient

  constructor(ctx: Context, config: EmbeddingConfig) {
    this.#ctx = ctx
    this.#config = config
    // Notes that are meant for a server on this machine must not go to a proxy.
    const isLocal = LOOPBACK.test(URL.parse(config.url)?.hostname ?? '')
    this.#client = new JsonClient(isLocal ? {} : proxyFromEnv((name) => trustedEnv(ctx, name)))
  }

  /** Rejects with an error whose message gives the cause and the fix. */
  async embed(input: readonly string[], timeoutMs: number): Promise<Float32Array[]> {
    const { url, model, apiKeyEnv } = this.#config
    const key = apiKeyEnv && headerSafe(await requireKey(this.#ctx, apiKeyEnv), apiKeyEnv)
    try {
      const auth = key && { headers: { authorization: `Bearer ${key}` }, secrets: [key] }
      const request = { url: endpointOf(url), method: 'POST', body: { model, input }, timeoutMs, ...auth } as const
      return readVectors(await this.#client.request(request), input.length)
    } catch (error) {
      if (!(error instanceof HttpError)) throw error
      throw new (REFUSALS.includes(error.status ?? 0) ? Refusal : Error)(`${error.message} ${this.#fixFor(error)}`)
    }
  }

  close(): Promise<void> {
    return this.#client.close()
  }

  #fixFor({ code }: HttpError): string {
    const { apiKeyEnv } = this.#config
    if (code !== 'UNAUTHORIZED' && code !== 'FORBIDDEN')
      return FIXES[code] ?? 'Check embedding.url and embedding.model.'
    return apiKeyEnv ? `Check that ${describeCredential(apiKeyEnv)} is current.` : 'Name a key in embedding.apiKeyEnv.'
  }
}
