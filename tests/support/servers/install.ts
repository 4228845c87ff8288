// `pnpm servers`: installs OpenSearch, Meilisearch and an embedding model for the tests, unless they are there.
import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ENGLISH } from '../embedding/index.ts'
import { installEmbeddings } from '../embedding/install.ts'
import { isInstalled, MARKER, PACKAGES, PREFIX } from './installation.ts'

if (!isInstalled()) {
  const installer = ['micromamba', 'mamba', 'conda'].find((name) => spawnSync(name, ['--version']).status === 0)
  if (!installer) {
    console.error('The test servers come from conda-forge: put micromamba, mamba or conda on PATH.')
    process.exit(1)
  }
  process.umask(0o022)
  rmSync(PREFIX, { recursive: true, force: true })
  const args = ['create', '--yes', '--quiet', '--prefix', PREFIX, '--override-channels', '-c', 'conda-forge']
  if (spawnSync(installer, [...args, ...PACKAGES], { stdio: 'inherit' }).status !== 0) process.exit(1)
  // OpenSearch needs these folders, and the package leaves them out.
  for (const name of ['plugins', 'extensions']) mkdirSync(join(PREFIX, 'libexec/opensearch', name), { recursive: true })
  writeFileSync(MARKER, '')
}
console.log(`${PACKAGES.join(' and ')} are in ${PREFIX}`)
installEmbeddings([ENGLISH])
