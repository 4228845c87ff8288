import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { getPackages } from '@manypkg/get-packages'
import { execa } from 'execa'
import { publint } from 'publint'
import { formatMessage } from 'publint/utils'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { type Packed, packWorkspace } from '../../scripts/bundle/pack.ts'
import { REPOSITORY } from '../support/install.ts'
import { tempFolder } from '../support/vault.ts'

const workspace = await getPackages(REPOSITORY)
const published = workspace.packages.map(({ packageJson }) => packageJson).filter((manifest) => !manifest.private)
const scratch = tempFolder()
let packages: Packed[]

beforeAll(() => {
  packages = packWorkspace('!@dsh-search/tests', scratch.path)
})
afterAll(() => scratch[Symbol.dispose]())

describe.each(published.map(({ name }) => name))('%s', (name) => {
  const packed = () => packages.find(({ manifest }) => manifest.name === name) as Packed

  test('has its metadata, licence and README', () => {
    const { manifest, folder } = packed()
    expect(manifest).toMatchObject({
      description: expect.any(String),
      keywords: expect.arrayContaining(['dsh-plugin']),
      license: 'MIT',
      engines: { node: '>=22.19' },
      files: expect.arrayContaining(['dist']),
      exports: { './package.json': './package.json' },
    })
    expect(readFileSync(join(folder, 'LICENSE'), 'utf8')).toBe(readFileSync(join(REPOSITORY, 'LICENSE'), 'utf8'))
    expect(existsSync(join(folder, 'README.md')), 'README.md').toBe(true)
  })

  test('passes publint', async () => {
    const { messages, pkg } = await publint({ pkgDir: packed().folder, pack: false, level: 'warning' })
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([])
  })

  test('passes arethetypeswrong', async () => {
    // A client bundle is a script for DSH's page to load, which nothing imports.
    const flags = ['--profile', 'esm-only', '--no-definitely-typed', '--exclude-entrypoints', './client']
    const { stdout } = await execa('attw', [packed().tarball, ...flags], { preferLocal: true })
    expect(stdout).not.toContain('does not contain types')
  })
})

test('a changeset for one package gives every package the same new version', async () => {
  const read = (path) => readFileSync(join(REPOSITORY, path))
  const manifests = workspace.packages.map(({ relativeDir }) => join(relativeDir, 'package.json'))
  const copied = ['package.json', 'pnpm-workspace.yaml', '.changeset/config.json', ...manifests]
  using copy = tempFolder({
    ...Object.fromEntries(copied.map((path) => [path, read(path)])),
    '.changeset/one.md': "---\n'@dsh-search/web-bridge': major\n---\n\nA change.\n",
  })
  await execa('changeset', ['version'], { cwd: copy.path, preferLocal: true, localDir: REPOSITORY })

  const versions = (await getPackages(copy.path)).packages
    .filter(({ packageJson }) => !packageJson.private)
    .map(({ packageJson }) => packageJson.version)
  const next = `${Number.parseInt(published[0].version, 10) + 1}.0.0`
  expect(versions).toEqual(published.map(() => next))
})
