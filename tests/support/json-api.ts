import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

/** A server on loopback that answers every request with `reply`, or never without one, and records them. */
export async function jsonApi(reply?: object) {
  const requests: { method?: string; url?: string; headers: IncomingHttpHeaders; body?: unknown }[] = []
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request
    const body = await text(request)
    requests.push({ method, url, headers, body: body ? JSON.parse(body) : undefined })
    if (reply) response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close, [Symbol.dispose]: close }
}
