import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { bundleRows } from '@dsh-search/profiles'
import { SEARCH_ERRORS } from '@dsh-search/search'
import Slugger from 'github-slugger'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/install.ts'
import { examplesOf, PAGES, readPage, tokensOf } from './pages.ts'

/** The links and images that lead into the repository. */
function linksOf(page) {
  return tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet('href') ?? token.attrGet('src'))
    .filter((link) => link && !URL.canParse(link))
    .map((link) => {
      const [path, anchor] = decodeURI(link).split('#')
      return { link, file: path ? join(dirname(page), path) : page, anchor }
    })
}

function anchorsOf(page) {
  const slugger = new Slugger()
  return tokensOf(page)
    .filter((_, at, tokens) => tokens[at - 1]?.type === 'heading_open')
    .map(({ children }) => slugger.slug(children.map(({ content }) => content).join('')))
}

test.each(PAGES)('every link in %s leads to a file, and to its heading', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(join(REPOSITORY, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  )
  expect(broken.map(({ link }) => link)).toEqual([])
})

test.each(['README.md', 'README.zh.md'])('%s links to every page of the docs', (readme) => {
  const linked = linksOf(readme).map(({ file }) => file)
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([])
})

test('the two READMEs give the same commands', () => {
  const commands = (page) => examplesOf(page, 'sh').map((block) => block.replace(/ +#.*|"[^"]*"/g, ''))
  expect(commands('README.zh.md')).toEqual(commands('README.md'))
})

test('every published package has a README', () => {
  const manifests = globSync(['packages/*/package.json', 'profiles/package.json'], { cwd: REPOSITORY })
  expect(PAGES).toEqual(expect.arrayContaining(manifests.map((file) => join(dirname(file), 'README.md'))))
})

test('troubleshooting gives a cause and a fix for every error code, once', () => {
  const rows = readPage('docs/troubleshooting.md').matchAll(/^\| `(SEARCH_\w+)` +\| \S.* \| \S.* \|$/gm)
  expect(Array.from(rows, ([, code]) => code).sort()).toEqual(Object.keys(SEARCH_ERRORS).sort())
})

test('no page names an error code that does not exist', () => {
  const named = PAGES.flatMap((page) => readPage(page).match(/\bSEARCH_[A-Z_]+/g) ?? [])
  expect(new Set(named)).toEqual(new Set(Object.keys(SEARCH_ERRORS)))
})

test('the page on profiles lists the rows of the bundle, and every overlay', () => {
  const rows = readPage('docs/profiles.md').matchAll(/^\| `(\S+)` +\| `(@\S+)`/gm)
  expect(Array.from(rows, ([, id, name]) => [id, name])).toEqual(bundleRows().map(({ id, name }) => [id, name]))
  expect(linksOf('docs/profiles.md').map(({ file }) => file)).toEqual(
    expect.arrayContaining(globSync('profiles/overlays/*', { cwd: REPOSITORY })),
  )
})
