import { addAbortListener } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Dispatcher } from 'undici'
import { ACCEPT_ENCODING, readText } from './body.ts'
import { HttpError } from './errors.ts'
import { type ProxySettings, proxyOptions } from './proxy.ts'
import { connectionError, parseJson, statusError } from './reply.ts'
import { retryDelay } from './retry.ts'
import { displayUrl } from './url.ts'

/** For each origin. Further calls queue, inside their own deadlines. */
export const MAX_CONNECTIONS = 64

export interface JsonRequest {
  readonly url: URL
  readonly method: 'GET' | 'POST'
  readonly headers?: Readonly<Record<string, string>>
  /** Sent as JSON. The request may be repeated, so it must be safe to repeat. */
  readonly body?: unknown
  /** For the whole call: queueing, connecting, retries and the reply's last byte. */
  readonly timeoutMs: number
  /** Strings that no error may hold, even if the server echoes them. */
  readonly secrets?: readonly string[]
  readonly signal?: AbortSignal
}

/** JSON over a keep-alive pool of its own. It loads undici at the first request, and never reads `process.env`. */
export class JsonClient {
  readonly #proxy: ProxySettings
  #pool?: Promise<Dispatcher>
  #isClosed = false

  constructor(proxy: ProxySettings = {}) {
    this.#proxy = proxy
  }

  /** The parsed reply to a request that got a 2xx status. Rejects only with an `HttpError`. */
  async request(request: JsonRequest): Promise<unknown> {
    const { url, timeoutMs, signal, secrets = [] } = request
    if (signal?.aborted || this.#isClosed) throw stopped()
    const where = displayUrl(url)
    const controller = new AbortController()
    // undici notices an abort only once the request has a connection, so the caller is answered from here.
    const cut = Promise.withResolvers<never>()
    const end = (error: HttpError): void => {
      cut.reject(error)
      controller.abort(error)
    }
    const timer = setTimeout(
      () => end(new HttpError(`${where} did not answer in full within ${timeoutMs} ms.`, 'TIMEOUT')),
      timeoutMs,
    )
    const listener = signal && addAbortListener(signal, () => end(stopped()))
    try {
      return await Promise.race([cut.promise, this.#exchange(request, controller.signal)])
    } catch (error) {
      if (this.#isClosed) throw stopped()
      throw error instanceof HttpError ? error : connectionError(error, where, secrets)
    } finally {
      clearTimeout(timer)
      listener?.[Symbol.dispose]()
    }
  }

  /** Closes the connections. Calls in flight, and later ones, are `ABORTED`. */
  async close(): Promise<void> {
    this.#isClosed = true
    const pool = await this.#pool?.catch(() => undefined)
    await pool?.destroy()
  }

  async #exchange(
    { url, method, headers, body, timeoutMs, secrets = [] }: JsonRequest,
    signal: AbortSignal,
  ): Promise<unknown> {
    const deadline = performance.now() + timeoutMs
    this.#pool ??= openPool(this.#proxy)
    const pool = await this.#pool
    const options = {
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      signal,
      body: JSON.stringify(body),
      headers: {
        accept: 'application/json',
        'accept-encoding': ACCEPT_ENCODING,
        'user-agent': 'dsh-search',
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...Object.fromEntries(Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])),
      },
    }
    const where = displayUrl(url)
    for (let retries = 0; ; retries++) {
      signal.throwIfAborted()
      const reply = await pool.request(options)
      if (reply.statusCode < 300) return parseJson(await readText(reply, where), where)
      const error = await statusError(reply, url, secrets)
      const delay = retryDelay(reply, retries)
      if (delay === undefined || performance.now() + delay >= deadline) throw error
      await sleep(delay, undefined, { signal })
    }
  }
}

function stopped(): HttpError {
  return new HttpError('The request was stopped.', 'ABORTED')
}

async function openPool(proxy: ProxySettings): Promise<Dispatcher> {
  const { EnvHttpProxyAgent, Pool } = await import('undici')
  return new EnvHttpProxyAgent({
    ...proxyOptions(proxy),
    // Most proxies allow CONNECT to port 443 alone, so plain HTTP is forwarded instead.
    proxyTunnel: false,
    // Limits set on the agent itself do not reach forwarded requests. Each call has its own deadline.
    factory: (origin, options) =>
      new Pool(origin, { ...options, connections: MAX_CONNECTIONS, headersTimeout: 0, bodyTimeout: 0 }),
  })
}
