import type { ParsedUrlQueryInput } from 'node:querystring'
import { stringify } from 'node:querystring'
import type { Context } from '@deepseek-ai/cordis'
import { Client, Transport } from '@opensearch-project/opensearch'
import { request } from 'undici'
import { type Login, logIn } from './login.ts'
import { openPool } from './pool.ts'
import { badReply, connectionError, readReply } from './reply.ts'
import { serverAddress } from './target.ts'

/** What the client's API hands to its transport. */
interface Call {
  readonly method: string
  readonly path: string
  readonly querystring?: ParsedUrlQueryInput
  readonly body?: unknown
  readonly bulkBody?: readonly string[]
}

type Result = { readonly body?: unknown }
type Callback = (error: unknown, result: Result) => void

export interface Server extends AsyncDisposable {
  readonly address: string
  /** Its calls reject with a `SearchError` that holds no key. */
  readonly client: Client
  readonly quote: Login['quote']
}

/**
 * The official client, over a transport of ours. Its own ignores NO_PROXY, never retries a 429, and takes a redirect
 * or a login page for a success, on which the bulk helper throws outside any promise.
 */
export async function connect(ctx: Context, url: string, apiKeyEnv?: string): Promise<Server> {
  const address = serverAddress(url)
  const login = await logIn(ctx, apiKeyEnv)
  const dispatcher = openPool(ctx)

  async function send({ method, path, querystring, body, bulkBody }: Call): Promise<Result> {
    const query = stringify(querystring)
    const { status, text } = await request(`${address}${path}${query && `?${query}`}`, {
      dispatcher,
      method,
      headers: { ...login.headers, 'content-type': bulkBody ? 'application/x-ndjson' : 'application/json' },
      body: bulkBody ? linesOf(bulkBody) : body ? JSON.stringify(body) : undefined,
    })
      .then(async (reply) => ({ status: reply.statusCode, text: await reply.body.text() }))
      .catch((error) => Promise.reject(connectionError(address, error, login)))
    const reply = readReply(address, status, text, login)
    if (bulkBody && !Array.isArray(reply.items)) throw badReply(address, 'no list of items')
    return { body: reply }
  }

  class GuardedTransport extends Transport {
    override request(call: unknown, _options?: unknown, callback?: unknown): never {
      const result = send(call as Call)
      const done = callback as Callback | undefined
      if (done)
        result.then(
          (reply) => done(null, reply),
          (error) => done(error, {}),
        )
      return result as never
    }
  }

  return {
    address,
    client: new Client({ node: address, Transport: GuardedTransport }),
    quote: login.quote,
    [Symbol.asyncDispose]: () => dispatcher.destroy(),
  }
}

function linesOf(lines: readonly string[]): Buffer {
  return Buffer.concat(lines.map((line) => Buffer.from(`${line}\n`)))
}
