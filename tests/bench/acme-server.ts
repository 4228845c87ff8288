// The benchmark's search API, in a process of its own. `/<n>` answers after n ms; `/connections` counts them.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'

const sockets = new Set()

const server = createServer(async (request, response) => {
  response.setHeader('content-type', 'application/json')
  if (request.url === '/connections') {
    response.end(String(sockets.size))
    return sockets.clear()
  }
  sockets.add(request.socket)
  const { query, limit } = await json(request)
  const delay = Number(request.url.slice(1))
  if (delay) await setTimeout(delay)
  const results = Array.from({ length: limit }, (_, rank) => ({
    url: `https://wiki.example/${delay}/${rank}`,
    title: `Page ${rank} on ${query}`,
    snippet: `We chose <em>${query}</em> after R&amp;D measured it. 过期时间要加随机值。`.repeat(3),
    published_at: '2026-03-14T09:00:00Z',
  }))
  response.end(JSON.stringify({ results, total: 100 }))
})

server.listen(0, '127.0.0.1', () => process.send(server.address().port))
process.on('disconnect', () => process.exit())
