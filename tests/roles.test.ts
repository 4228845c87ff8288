import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findBreaches } from './roles/check.ts'

const PROVIDERS = ['provider-local-notes', 'provider-acme']
const CONSUMERS = ['tool-notes', 'tool-search', 'web-bridge', 'ui-cards', 'opensearch-sync']
const LIBRARIES = ['notes-index', 'http']
const ALL = ['search', ...LIBRARIES, ...PROVIDERS, ...CONSUMERS, 'cli', 'profiles', 'tests']
const ACME = '@dsh-search/provider-acme'

const folderOf = (name) => (['profiles', 'tests'].includes(name) ? name : `packages/${name}`)

/** Checks a workspace of empty packages in which `name` has these files and package.json fields. */
function check(name, files = {}, fields = {}) {
  const root = mkdtempSync(join(tmpdir(), 'dsh-search-roles-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), text)
  }
  write('package.json', '{ "name": "root" }')
  write('pnpm-workspace.yaml', 'packages: [packages/*, profiles, tests]')
  for (const each of new Set([...ALL, name])) {
    write(
      `${folderOf(each)}/package.json`,
      JSON.stringify({ name: `@dsh-search/${each}`, ...(each === name && fields) }),
    )
  }
  for (const [path, text] of Object.entries(files)) write(`${folderOf(name)}/${path}`, text)
  return findBreaches(root)
}

const breach = (file, target = ACME) => `packages/tool-notes/${file}: this consumer may not use ${target}`

test('this repository keeps to the roles', () => {
  expect(findBreaches(join(import.meta.dirname, '..'))).toEqual([])
})

test.each([
  ...['search', ...LIBRARIES].map((name) => [name, []]),
  ...PROVIDERS.map((name) => [name, ['search', ...LIBRARIES]]),
  ...CONSUMERS.map((name) => [name, ['search']]),
  ['profiles', ['search', ...PROVIDERS, ...CONSUMERS]],
  ['cli', ['search', 'profiles']],
  ['tests', ALL],
])('%s may import itself and %j, and no other package of ours', (name, allowed) => {
  const breaches = check(name, { 'src/a.ts': ALL.map((each) => `import '@dsh-search/${each}'`).join('\n') })
  const refused = ALL.filter((each) => each !== name && !allowed.includes(each))
  expect(breaches.map((line) => line.split('/').at(-1))).toEqual(refused.sort())
})

test.each([
  `import { a } from '${ACME}'`,
  `import a from '${ACME}/dist/a.js'`,
  `import type { A } from '${ACME}'`,
  `import { type A } from '${ACME}'`,
  `export * from '${ACME}'`,
  `export type { A } from '${ACME}'`,
  `type A = import('${ACME}').A`,
  `async function load() { await import('${ACME}') }`,
  `await import(\`${ACME}\`)`,
  `import a = require('${ACME}')`,
  `require('${ACME}')`,
  `require.resolve('${ACME}')`,
  `createRequire(import.meta.url)('${ACME}')`,
  `import.meta.resolve('${ACME}')`,
  `declare module '${ACME}' {}`,
  `/// <reference types="${ACME}" />`,
  `import '../../provider-acme/src/index.ts'`,
  `import '../../provider-acme'`,
  `import '../node_modules/${ACME}/dist/index.js'`,
  `/* 缓存 */ new Worker(new URL('../../provider-acme/src/worker.ts', import.meta.url))`,
])('a consumer fails for: %s', (code) => {
  expect(check('tool-notes', { 'src/a.ts': code })).toEqual([breach('src/a.ts')])
})

test.each(['test/a.test.ts', 'src/deep/a.tsx', 'src/dist/a.mts', 'src/a.d.ts', 'bin.js', '.config/a.mjs'])(
  'an import in %s is checked',
  (file) => expect(check('tool-notes', { [file]: `import '${ACME}'` })).toEqual([breach(file)]),
)

test.each([
  { dependencies: { [ACME]: 'workspace:^' } },
  { devDependencies: { [ACME]: 'workspace:^' } },
  { peerDependencies: { [ACME]: '*' } },
  { optionalDependencies: { [ACME]: '*' } },
  { bundleDependencies: [ACME] },
  { dependencies: { alias: `npm:${ACME}@1` } },
  { dependencies: { alias: `workspace:${ACME}@*` } },
  { dependencies: { alias: 'link:../provider-acme' } },
  { dependencies: { alias: '../provider-acme' } },
  { imports: { '#alias': { node: ACME } } },
])('a consumer fails for %j in its package.json', (fields) => {
  expect(check('tool-notes', {}, fields)).toEqual([breach('package.json')])
})

test('only the packages that load plugins may compute an import', () => {
  const files = { 'src/a.ts': 'await import(name)' }
  expect(check('tool-notes', files)).toEqual([breach('src/a.ts', 'a computed import')])
  expect(check('profiles', files)).toEqual([])
})

test('notes-index may neither import DSH nor depend on it', () => {
  const files = { 'src/a.ts': "import type { Context } from '@deepseek-ai/cordis'" }
  const fields = { devDependencies: { '@deepseek-ai/dsh-llm': '*' } }
  expect(check('notes-index', files, fields)).toEqual([
    'packages/notes-index/package.json: this library may not use @deepseek-ai/dsh-llm',
    'packages/notes-index/src/a.ts: this library may not use @deepseek-ai/cordis',
  ])
  expect(check('provider-acme', files, fields)).toEqual([])
})

test('a package with no known role fails, and so does importing one', () => {
  expect(check('extra')).toEqual([expect.stringContaining('@dsh-search/extra has no role')])
  expect(check('tool-notes', { 'a.ts': "import '@dsh-search/extra'" })).toEqual([breach('a.ts', '@dsh-search/extra')])
})

test('a file that cannot be parsed fails the check', () => {
  expect(() => check('tool-notes', { 'a.ts': 'import {' })).toThrow('a.ts cannot be parsed')
})

test('comments, strings, own files, third parties and installed or built code are no breach', () => {
  const files = {
    'src/a.ts': `// import '${ACME}'\nconst hint = "import '${ACME}'"\nimport '../b.ts'\nimport 'node:fs'\nimport 'yaml'`,
    'dist/a.js': `import '${ACME}'`,
    'node_modules/a/index.js': `import '${ACME}'`,
  }
  expect(check('tool-notes', files)).toEqual([])
})
