import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { tempFolder } from '../vault.ts'
import { PREFIX } from './installation.ts'
import { freePorts, spawnServer } from './process.ts'

/** An empty Meilisearch on loopback that requires a key. Use it with `await using`. */
export async function startMeilisearch() {
  await using stack = new AsyncDisposableStack()
  const address = `127.0.0.1:${(await freePorts(1))[0]}`
  const masterKey = randomUUID()
  const cwd = stack.use(tempFolder()).path
  const args = ['--no-analytics', '--http-addr', address, '--log-level', 'WARN']
  const server = spawnServer(join(PREFIX, 'bin/meilisearch'), args, { cwd, env: { MEILI_MASTER_KEY: masterKey } })
  await stack.use(server).ready(`http://${address}/health`)
  const owned = stack.move()
  return { url: `http://${address}`, masterKey, [Symbol.asyncDispose]: () => owned.disposeAsync() }
}
