import { join } from 'node:path'
import { execaNode } from 'execa'
import { expect, test } from 'vitest'
import { isolatedEnv } from './support/host.ts'
import { REPOSITORY } from './support/install.ts'
import { tempFolder } from './support/vault.ts'

async function run(...args) {
  using home = tempFolder({ 'my vault/a.md': 'sea otter\nriver otter\n', 'notes/b.md': 'otter\n' })
  const options = { cwd: home.path, extendEnv: false, env: isolatedEnv(home.path), reject: false }
  return await execaNode(join(REPOSITORY, 'packages/cli/bin.js'), args, options)
}

test('search joins its words, reads a root relative to the working directory, and prints only the result', async () => {
  expect(await run('search', 'sea', 'otter', '--mode', 'exact', '--root', 'my vault')).toMatchObject({
    exitCode: 0,
    stdout: '1 hit:\na.md:1: sea otter',
    stderr: '',
  })
})

test('search reads ~/notes by default', async () => {
  expect((await run('search', 'otter')).stdout).toBe('1 hit:\nb.md:1: otter')
})

test("--json prints the tool's value", async () => {
  const { stdout } = await run('search', 'otter', '--root=~/my vault', '--mode=exact', '--offset=1', '--json')
  expect(JSON.parse(stdout)).toMatchObject({ total: 2, hits: [{ path: 'a.md', line: 2 }] })
})

test.for([
  ['--limit=0', 'from 1 to 100'],
  ['--limit=many', 'whole number'],
  ['--mode=regex', 'exact'],
  ['--root=absent', 'absent'],
  ['--root=', 'path of a folder'],
])('%s fails with advice on stderr', async ([option, advice]) => {
  const { exitCode, stdout, stderr } = await run('search', 'otter', option)
  expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: '' })
  expect(stderr).toContain(advice)
})
