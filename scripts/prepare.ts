import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

const repository = join(import.meta.dirname, '..')

/** Builds the command and its plugins, silently unless that fails, and returns to where the user ran pnpm. */
export function prepare(): void {
  const build = spawnSync('turbo build --filter=@dsh-search/cli --output-logs=errors-only', {
    cwd: repository,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
    shell: true,
    encoding: 'utf8',
  })
  if (build.status !== 0) {
    console.error(build.error ?? build.stdout + build.stderr)
    process.exit(1)
  }
  process.chdir(process.env.INIT_CWD ?? '.')
}

/** Points `NOTES_ROOT` at the demo notes if the user has not set it. */
export async function defaultToDemoNotes(): Promise<void> {
  if (process.env.NOTES_ROOT?.trim()) return
  const { DEMO_NOTES } = await import('../profiles/dist/index.js')
  process.env.NOTES_ROOT = DEMO_NOTES
}
