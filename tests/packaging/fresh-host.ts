import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa, execaNode } from 'execa'
import { isolatedEnv } from '../support/host.ts'
import { REPOSITORY, xdgFolders } from '../support/install.ts'
import { type Step, scriptedModel } from '../support/model.ts'
import { writeFiles } from '../support/vault.ts'

/**
 * Installs DSH into `folder` as docs/install.md says, and returns its program. The workspace's DSH will not do: it
 * looks for a bundle beside itself first, and so would find the checkout's.
 */
export async function installHost(folder: string): Promise<string> {
  const manual = readFileSync(join(REPOSITORY, 'docs/install.md'), 'utf8')
  const [, settings, spec] = /```yaml\n(.+?)```.+pnpm add (\S+)/s.exec(manual) ?? []
  if (!settings || !spec) throw new Error('docs/install.md no longer says how to install DSH.')
  writeFiles(folder, { 'package.json': '{}', 'pnpm-workspace.yaml': settings })
  await execa('pnpm', ['add', '--prefer-offline', spec], { cwd: folder })
  return join(folder, 'node_modules/@deepseek-ai/dsh/lib/bin.js')
}

/** The headless profile of a new user of the DSH at `bin`, whose home is `userHome`. */
export function headlessProfile(bin: string, userHome: string) {
  const env = { DSH_HOME: join(userHome, '.dsh'), DSH_TELEMETRY_DISABLED: '1' }
  return {
    folder: join(env.DSH_HOME, 'profiles/headless'),
    /** `dsh plugin`, with the registry settings of whoever runs the tests. */
    plugin: (...args: string[]) =>
      execaNode(bin, ['plugin', '--profile', 'headless', ...args], {
        cwd: userHome,
        env: { ...env, ...xdgFolders(userHome) },
      }),
    async ask(steps: Step[], flags: string[] = []) {
      using model = await scriptedModel(steps)
      const { stdout } = await execaNode(bin, ['--profile', 'headless', ...flags, 'What did I decide?'], {
        cwd: userHome,
        stdin: 'ignore',
        timeout: 90_000,
        extendEnv: false,
        env: { ...isolatedEnv(userHome), ...env, ...model.env },
      })
      return { stdout, requests: model.requests }
    },
  }
}
