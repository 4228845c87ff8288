import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { mergePackages } from '../../scripts/bundle/merge.ts'
import { tempFolder } from '../support/vault.ts'

function merge(root: string, outerDependencies = {}) {
  const packed = (short, manifest) => ({
    tarball: '',
    folder: join(root, short),
    manifest: { name: `@x/${short}`, version: '1.0.0', exports: {}, ...manifest },
  })
  const cards = packed('cards', { exports: { './package.json': './package.json' }, dependencies: { library: '^1' } })
  const outer = packed('bundle', { dependencies: { '@x/cards': '^1', ...outerDependencies } })
  return mergePackages('@x/bundle', [outer, cards], join(root, 'node_modules/@x/bundle'))
}

const FILES = {
  'bundle/patch.yml': 'name: "@x/cards"',
  'cards/package.json': JSON.stringify({ exports: { './client': './dist/client.js' } }),
  'cards/dist/client.js': 'load({ id: "@x/cards" })',
}

test("a client plugin is found from its row's name, as DSH looks for it, and has that name as its id", () => {
  using root = tempFolder(FILES)
  expect(merge(root.path).dependencies).toEqual({ library: '^1' })

  const [, row] = readFileSync(join(root.path, 'node_modules/@x/bundle/patch.yml'), 'utf8').split('"')
  const manifest = createRequire(join(root.path, 'cordis.yml')).resolve(`${row}/package.json`)
  const client = JSON.parse(readFileSync(manifest, 'utf8')).exports['./client']
  expect(readFileSync(join(dirname(manifest), client), 'utf8')).toBe(`load({ id: "${row}" })`)
})

test('two ranges of one library are refused', () => {
  using root = tempFolder(FILES)
  expect(() => merge(root.path, { library: '^2' })).toThrow('library is wanted as ^2 and as ^1')
})
