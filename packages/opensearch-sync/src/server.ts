import type { ParsedUrlQueryInput } from 'node:querystring'
import { stringify } from 'node:querystring'
import type { Context } from '@deepseek-ai/cordis'
import { Client, Transport } from '@opensearch-project/opensearch'
import { request } from 'undici'
import { type Login, logIn } from './login.ts'
import { openPool } from './pool.ts'
import { badReply, connectionError, readReply } from './reply.ts'
import { serverAddress } from './target.ts'

const TOO_LARGE = 'larger than the server or its gateway accepts; split or exclude the note'

/** What the client's API hands to its transport. */
interface Call {
  readonly method: string
  readonly path: string
  readonly querystring?: ParsedUrlQueryInput
  readonly body?: unknown
  readonly bulkBody?: readonly string[]
}

type Body = Record<string, unknown>
type Callback = (error: unknown, result: { readonly body?: Body }) => void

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

  function exchange({ method, path, querystring, body, bulkBody }: Call): Promise<{ status: number; text: string }> {
    const query = stringify(querystring)
    return request(`${address}${path}${query && `?${query}`}`, {
      dispatcher,
      method,
      headers: { ...login.headers, 'content-type': bulkBody ? 'application/x-ndjson' : 'application/json' },
      body: bulkBody ? linesOf(bulkBody) : body ? JSON.stringify(body) : undefined,
    })
      .then(async (reply) => ({ status: reply.statusCode, text: await reply.body.text() }))
      .catch((error) => Promise.reject(connectionError(address, error, login)))
  }

  async function send(call: Call): Promise<Body> {
    const { status, text } = await exchange(call)
    if (call.bulkBody && status === 413) return sendInHalves(call, call.bulkBody)
    const body = readReply(address, status, text, login)
    if (call.bulkBody && !Array.isArray(body.items)) throw badReply(address, 'no list of items')
    return body
  }

  /** Otherwise one note that is too large for the server or its gateway would stop every push, unnamed. */
  async function sendInHalves(call: Call, lines: readonly string[]): Promise<Body> {
    // Writes and deletions never share a request.
    const [action, linesEach] = lines[0]?.startsWith('{"delete"') ? ['delete', 1] : ['index', 2]
    const middle = Math.floor(lines.length / linesEach / 2) * linesEach
    if (middle === 0) return { errors: true, items: [{ [action]: { status: 413, error: TOO_LARGE } }] }
    const first = await send({ ...call, bulkBody: lines.slice(0, middle) })
    const second = await send({ ...call, bulkBody: lines.slice(middle) })
    return { errors: true, items: [first.items, second.items].flat() }
  }

  class GuardedTransport extends Transport {
    override request(call: unknown, _options?: unknown, callback?: unknown): never {
      const result = send(call as Call).then((body) => ({ body }))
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
