import { mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execaNode } from 'execa'
import { DSH_BIN, installBundle, xdgFolders } from './install.ts'
import { type Step, scriptedModel } from './model.ts'
import { tempFolder } from './vault.ts'

type Env = Record<string, string | undefined>

/** A process that is still alive after this long has hung. */
const HANG_MS = 90_000

/** An environment whose home and caches are `home`, with none of the developer's keys or settings. */
export function isolatedEnv(home: string): Env {
  return { PATH: process.env.PATH, HOME: home, USERPROFILE: home, ...xdgFolders(home) }
}

/** A temporary user whose DSH home has the bundle installed. Use it with `using`. */
export async function openHost(profile: 'headless' | 'web' = 'headless') {
  using stack = new DisposableStack()
  const userHome = stack.use(tempFolder()).path
  const home = join(userHome, 'dsh')
  const cwd = join(userHome, 'project')
  for (const folder of [home, cwd]) mkdirSync(folder)
  await installBundle(home, profile)
  const owned = stack.move()

  /** Runs the real `dsh`. Rejects unless it exits by itself with 0. */
  const dsh = (args: string[], env: Env = {}) =>
    execaNode(DSH_BIN, ['--profile', profile, ...args], {
      cwd,
      stdin: 'ignore',
      timeout: HANG_MS,
      extendEnv: false,
      env: { ...isolatedEnv(userHome), DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', ...env },
    })

  return {
    userHome,
    home,
    cwd,
    dsh,
    /** One headless turn with a scripted model: what it printed, and the model's requests. */
    async ask(steps: Step[], env: Env = {}, flags: string[] = []) {
      using model = await scriptedModel(steps)
      const { stdout } = await dsh([...flags, 'Find what I decided about caching in my notes.'], {
        ...model.env,
        ...env,
      })
      return { stdout, requests: model.requests }
    },
    /** Replaces the profile's own patch. A running host watches it, and must not see it half written. */
    patch(entries: object[]) {
      const draft = join(home, 'draft.yml')
      writeFileSync(draft, JSON.stringify(entries))
      renameSync(draft, join(home, 'profiles', profile, 'cordis.patch.yml'))
    },
    [Symbol.dispose]: () => owned.dispose(),
  }
}
