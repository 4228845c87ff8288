// `pnpm bundle [--branch]`: makes release/dsh-search.tgz, the built bundle with its plugins inside. `--branch` also
// commits it to the branch `release`, which installs from a git URL. Both go to the working directory's repository.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { commitFolder } from './bundle/commit.ts'
import { mergePackages } from './bundle/merge.ts'
import { packWorkspace } from './bundle/pack.ts'

const BUNDLE = '@dsh-search/profiles'
/** Only the command uses it. pnpm's selector follows peers too. */
const OPTIONAL_PEER = '@dsh-search/opensearch-sync'

const { values } = parseArgs({ options: { branch: { type: 'boolean' } } })
const release = resolve('release')
const folder = join(release, 'package')
const scratch = mkdtempSync(join(tmpdir(), 'dsh-search-'))
try {
  const packages = packWorkspace(`${BUNDLE}...`, scratch).filter(({ manifest }) => manifest.name !== OPTIONAL_PEER)
  rmSync(folder, { recursive: true, force: true })
  const { version } = mergePackages(BUNDLE, packages, folder)
  execFileSync('tar', ['-czf', 'dsh-search.tgz', 'package'], {
    cwd: release,
    // Keeps macOS from adding a ._ file beside each file.
    env: { ...process.env, COPYFILE_DISABLE: '1' },
  })
  console.log(`Wrote ${join(release, 'dsh-search.tgz')}`)
  if (values.branch) {
    commitFolder(folder, 'release', `Release ${version}`, join(scratch, 'index'))
    console.log('Committed it to the branch release')
  }
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
