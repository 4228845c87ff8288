import { once } from 'node:events'
import type { Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { execa } from 'execa'
import { runServer } from 'verdaccio'
import { tempFolder, writeFiles } from '../support/vault.ts'

/** Verdaccio on loopback, with `tarballs` published to it. It has no uplink and serves our scope alone. */
export async function openRegistry(tarballs: string[]) {
  using stack = new DisposableStack()
  const folder = stack.use(tempFolder()).path
  const config = {
    storage: './storage',
    web: { enable: false },
    packages: { '@dsh-search/*': { access: '$all', publish: '$all' } },
    log: { type: 'stdout', level: 'fatal' },
  }
  writeFiles(folder, { 'config.yaml': JSON.stringify(config) })
  const server: Server = await runServer(join(folder, 'config.yaml'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  stack.defer(() => server.close().closeAllConnections())

  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`
  const npmrc = `@dsh-search:registry=http:${address}\n`
  writeFiles(folder, { '.npmrc': `${npmrc}${address}:_authToken=anonymous\n` })
  for (const tarball of tarballs) {
    await execa('pnpm', ['publish', tarball, '--no-git-checks', '--registry', `http:${address}`], { cwd: folder })
  }
  const owned = stack.move()
  return {
    /** Sends our scope here, and leaves other packages to the registry that npm is configured with. */
    npmrc,
    [Symbol.dispose]: () => owned.dispose(),
  }
}
