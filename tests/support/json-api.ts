import type { IncomingHttpHeaders } from 'node:http'
import { text } from 'node:stream/consumers'
import { serveLoopback } from './loopback.ts'

/** A server on loopback that answers every request with `reply`, or never without one, and records them. */
export async function jsonApi(reply?: object) {
  const requests: { method?: string; url?: string; headers: IncomingHttpHeaders; body?: unknown }[] = []
  const { origin, close } = await serveLoopback(async (request, response) => {
    const { method, url, headers } = request
    const body = await text(request)
    requests.push({ method, url, headers, body: body ? JSON.parse(body) : undefined })
    if (reply) response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
  })
  return { url: origin, requests, close, [Symbol.dispose]: close }
}
