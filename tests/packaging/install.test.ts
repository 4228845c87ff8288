import { globSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa, execaNode } from 'execa'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { packWorkspace } from '../../scripts/bundle/pack.ts'
import { isolatedEnv } from '../support/host.ts'
import { REPOSITORY, xdgFolders } from '../support/install.ts'
import { lastToolText, toolNames } from '../support/model.ts'
import { tempFolder, writeFiles } from '../support/vault.ts'
import { headlessProfile, installHost } from './fresh-host.ts'
import { openRegistry } from './registry.ts'

const MAX_ADDED_BYTES = 30_000_000
const BUNDLE = '@dsh-search/profiles'
// A simplified query finds this only if the worker and the character table were both installed.
const NOTE = '我們決定用 Redis 做緩存。'
const QUERY = '缓存'

const stack = new DisposableStack()
const scratch = stack.use(tempFolder()).path
const repository = stack.use(tempFolder({ 'source.txt': 'source', '.gitignore': 'dist/\n/release/\n' })).path
let npmrc: string
let dsh: string

const git = async (...args) => (await execa('git', args, { cwd: repository })).stdout
const bundle = () => execaNode(join(REPOSITORY, 'scripts/bundle.ts'), ['--branch'], { cwd: repository })

beforeAll(async () => {
  await git('init', '--initial-branch=main')
  await git('config', 'user.name', 'test')
  await git('config', 'user.email', 'test@example.com')
  await git('add', '.')
  await git('commit', '--no-gpg-sign', '--message=Source')
  await bundle()
  const tarballs = packWorkspace('!@dsh-search/tests', scratch).map(({ tarball }) => tarball)
  npmrc = stack.use(await openRegistry(tarballs)).npmrc
  dsh = await installHost(stack.use(tempFolder()).path)
}, 300_000)
afterAll(() => stack.dispose())

function expectLightInstall(modules: string) {
  const files = readdirSync(modules, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
  expect(files.reduce((bytes, file) => bytes + statSync(file).size, 0)).toBeLessThan(MAX_ADDED_BYTES)
  expect(files.filter((file) => /(\.node|binding\.gyp)$/.test(file))).toEqual([])

  const manifests = files
    .filter((file) => basename(file) === 'package.json')
    .map((file) => JSON.parse(readFileSync(file, 'utf8')))
  expect(manifests.map(({ name }) => name)).toContain(BUNDLE)
  expect(manifests.filter(({ name }) => /opensearch/.test(name))).toEqual([])
  expect(manifests.filter(({ scripts }) => scripts?.preinstall || scripts?.install || scripts?.postinstall)).toEqual([])
  expect(manifests.filter(({ name }) => /^@deepseek-ai\/(dsh|cordis)/.test(name))).toEqual([])
}

test.each([
  ['a registry', BUNDLE],
  ['the tarball', join(repository, 'release/dsh-search.tgz')],
  ['a git URL', `git+${pathToFileURL(repository)}#release`],
])('from %s, the bundle is light, answers in DSH, and leaves DSH working when removed', async (_route, spec) => {
  using home = tempFolder({ 'notes/decision.md': NOTE, 'work-notes/plan.md': '缓存的预算' })
  const profile = headlessProfile(dsh, home.path)
  if (spec === BUNDLE) writeFiles(profile.folder, { '.npmrc': npmrc })
  await profile.plugin('add', spec)
  const modules = join(profile.folder, 'node_modules')
  expectLightInstall(modules)

  const searches = ['note_search', 'knowledge_search'].map((tool) => ({ tool, args: { query: QUERY } }))
  const overlayThatNamesAPlugin = join(modules, BUNDLE, 'overlays/two-vaults.yml')
  const { stdout, requests } = await profile.ask([...searches, lastToolText], ['--patch', overlayThatNamesAPlugin])
  expect(lastToolText(requests[1])).toContain(`decision.md:1: ${NOTE}`)
  expect(stdout).toContain('缓存的预算')

  await profile.plugin('remove', BUNDLE)
  expect(globSync('@dsh-search/*', { cwd: modules })).toEqual([])
  const after = await profile.ask(['Still here.'])
  expect(after.stdout.trim()).toBe('Still here.')
  expect(toolNames(after.requests[0])).toContain('web_search')
  expect(toolNames(after.requests[0])).not.toContain('note_search')
})

test.each([
  ['a registry', '@dsh-search/cli'],
  ['a clone', join(REPOSITORY, 'packages/cli')],
])('from %s, npm installs a dsh-search command that answers', async (_route, spec) => {
  using home = tempFolder({ 'notes/decision.md': NOTE })
  await execa('npm', ['install', '--global', '--prefix', home.path, `--${npmrc.trim()}`, spec], {
    cwd: home.path,
    env: xdgFolders(home.path),
  })
  const run = (...args) =>
    execa(join(home.path, 'bin/dsh-search'), args, { cwd: home.path, extendEnv: false, env: isolatedEnv(home.path) })
  expect((await run('search', QUERY)).stdout).toContain(NOTE)
  // This message comes from the optional peer of profiles.
  await expect(run('push', '--url', 'none', '--index', 'a')).rejects.toThrow('--url is not a valid')
})

test('a second release follows the first on its branch, and main is untouched', async () => {
  const first = await git('rev-parse', 'release')
  await bundle()
  expect(await git('rev-parse', 'release^')).toBe(first)
  expect(await git('ls-tree', '--name-only', 'release')).not.toContain('source.txt')
  expect(await git('status', '--short', '--branch')).toBe('## main')
  expect(await git('log', '--format=%s', 'main')).toBe('Source')
})
