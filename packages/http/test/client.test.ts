import { once } from 'node:events'
import { createServer } from 'node:http'
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { JsonClient, MAX_BODY_BYTES, MAX_CONNECTIONS } from '../src/index.ts'

async function open(handler, isProxy = false) {
  const server = createServer((_, response) => handler(response))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = new URL(`http://127.0.0.1:${server.address().port}/`)
  const client = new JsonClient(isProxy ? { httpProxy: url.host } : {})
  onTestFinished(async () => {
    await client.close()
    server.close()
  })
  return {
    server,
    client,
    get: (options = {}) => client.request({ url, method: 'GET', timeoutMs: 60_000, ...options }),
  }
}

test.each([
  ['gzip', { 'content-encoding': 'gzip' }, gzipSync('"中"')],
  ['Brotli', { 'content-encoding': 'br' }, brotliCompressSync('"中"')],
  ['deflate', { 'content-encoding': 'deflate' }, deflateSync('"中"')],
  ['UTF-8 with a BOM', {}, '\uFEFF"中"'],
  ['GBK', { 'content-type': 'application/json; charset=GBK' }, Buffer.from('22d6d022', 'hex')],
  ['exactly the largest size', {}, Buffer.concat([Buffer.from('"中"'), Buffer.alloc(MAX_BODY_BYTES - 5, ' ')])],
])('a reply in %s is read', async (_, headers, body) => {
  const { get } = await open((response) => response.writeHead(200, headers).end(body))
  expect(await get()).toBe('中')
})

test.each([
  ['directly', false],
  ['through a proxy', true],
])('200 concurrent calls made %s share a bounded pool', async (_, isProxy) => {
  const sockets = new Set()
  const { get } = await open((response) => sockets.add(response.socket) && response.end('1'), isProxy)
  expect(await Promise.all(Array.from({ length: 200 }, () => get()))).toEqual(Array(200).fill(1))
  expect(sockets.size).toBeLessThanOrEqual(MAX_CONNECTIONS)
})

test('a queued call keeps its deadline, and closing stops the rest', async () => {
  const { get, client } = await open(() => {})
  const held = Array.from({ length: MAX_CONNECTIONS }, () => get().catch(({ code }) => code))
  await expect(get({ timeoutMs: 200 })).rejects.toMatchObject({ code: 'TIMEOUT' })
  await client.close()
  expect(new Set(await Promise.all(held))).toEqual(new Set(['ABORTED']))
})

test('a stop ends the wait for a retry', async () => {
  const stop = new AbortController()
  const { get } = await open((response) =>
    response.writeHead(429, { 'retry-after': '50' }).end(() => setTimeout(() => stop.abort(), 50)),
  )
  await expect(get({ signal: stop.signal })).rejects.toMatchObject({ code: 'ABORTED' })
})

test('an error whose body stalls is still reported by its status', async () => {
  const { get } = await open((response) => response.writeHead(401).write('{'))
  await expect(get()).rejects.toMatchObject({ code: 'UNAUTHORIZED' })
})

test('a secret is hidden however the server escapes it', async () => {
  const { get } = await open((response) => response.writeHead(400).end(String.raw`["a\/b\u003d", "a%2Fb%3D"]`))
  await expect(get({ secrets: ['a/b='] })).rejects.toThrow('400 (["***","***"])')
})
