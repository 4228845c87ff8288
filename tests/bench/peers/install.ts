import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'

const VERSIONS = { '@tobilu/qmd': '2.8.3', minisearch: '7.3.0', porter2: '2.0.0' }

/** Peers bring native modules, so they stay out of the workspace and its lockfile. Git ignores this folder. */
export const PEERS_FOLDER = join(import.meta.dirname, '../../../.peers')

/** Installs the peers unless these versions are there already. */
export async function installPeers(): Promise<void> {
  const manifest = JSON.stringify({ private: true, dependencies: VERSIONS })
  const stamp = join(PEERS_FOLDER, 'installed')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === manifest) return
  mkdirSync(PEERS_FOLDER, { recursive: true })
  writeFileSync(join(PEERS_FOLDER, 'package.json'), manifest)
  writeFileSync(join(PEERS_FOLDER, 'load.mjs'), 'export const load = (name) => import(name)\n')
  // Loaded late, so that a peer's timed start does not pay for it.
  const { execa } = await import('execa')
  await execa('npm', ['install', '--ignore-scripts', '--omit=optional', '--no-audit'], { cwd: PEERS_FOLDER })
  writeFileSync(stamp, manifest)
}

/** A peer's module, resolved from the peers' folder. */
export async function importPeer(name: keyof typeof VERSIONS) {
  await installPeers()
  const { load } = await import(pathToFileURL(join(PEERS_FOLDER, 'load.mjs')).href)
  return load(name)
}
