import { globSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/install.ts'
import { tempFolder } from '../support/vault.ts'

test('a build removes the chunks and declarations of sources that are gone', async () => {
  using folder = tempFolder({
    'package.json': JSON.stringify({ type: 'module', exports: { '.': { types: './dist/index.d.ts' } } }),
    'src/index.ts': "export const load = () => import('./lazy.ts')",
    'src/lazy.ts': 'export const answer = 1',
    'dist/index.d.ts': '',
    'dist/gone.d.ts': '',
    'dist/chunk-gone.js': '',
  })
  await execa('rolldown', ['-c', join(REPOSITORY, 'rolldown.config.ts')], {
    cwd: folder.path,
    preferLocal: true,
    localDir: REPOSITORY,
  })
  expect(globSync('*', { cwd: join(folder.path, 'dist') }).sort()).toEqual(['chunk-lazy.js', 'index.d.ts', 'index.js'])
})
