// `pnpm dsh ["<task>"]`: runs the real dsh with the bundle, in a home that is deleted afterwards.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DSH_BIN, installBundle } from '../tests/support/install.ts'
import { defaultToDemoNotes, prepare } from './prepare.ts'

if (!process.env.DEEPSEEK_API_KEY) {
  console.error('Set DEEPSEEK_API_KEY to run dsh. `pnpm start` searches without a key.')
  process.exit(1)
}
prepare()
await defaultToDemoNotes()
const task = process.argv.slice(2).join(' ') || 'Find what I decided about caching in my notes.'
const home = mkdtempSync(join(tmpdir(), 'dsh-search-'))
// Ctrl-C reaches dsh too. Outliving it lets the home be deleted.
process.on('SIGINT', () => {})
try {
  await installBundle(home)
  const dsh = spawn(process.execPath, [DSH_BIN, '--profile', 'headless', task], {
    env: { ...process.env, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' },
    stdio: 'inherit',
  })
  process.exitCode = (await once(dsh, 'exit'))[0] ?? 1
} finally {
  rmSync(home, { recursive: true, force: true })
}
