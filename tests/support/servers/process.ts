import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout } from 'node:timers/promises'
import { execa } from 'execa'

const START_LIMIT_MS = 180_000

/** `count` different loopback ports that were free a moment ago. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => server.address().port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

/** Starts a server in a bare environment. It is killed when disposed of, or when this process ends. */
export function spawnServer(file: string, args: string[], { env, ...options }) {
  const child = execa(file, args, {
    ...options,
    env: { PATH: process.env.PATH, ...env },
    extendEnv: false,
    stdin: 'ignore',
    all: true,
    reject: false,
    killSignal: 'SIGKILL',
  })
  let ended = false
  const result = child.finally(() => {
    ended = true
  })
  async function stop() {
    child.kill()
    await result
  }
  return {
    /** Waits until `url` answers with success. Throws with the server's output if it ends first, or never does. */
    async ready(url: string) {
      const deadline = Date.now() + START_LIMIT_MS
      while (!ended && Date.now() < deadline) {
        const reply = await fetch(url, { signal: AbortSignal.timeout(5000) }).catch(() => undefined)
        await reply?.body?.cancel()
        if (reply?.ok) return
        await setTimeout(200)
      }
      await stop()
      throw new Error(`The server did not start. ${(await result).message}`)
    },
    stop,
    [Symbol.asyncDispose]: stop,
  }
}
