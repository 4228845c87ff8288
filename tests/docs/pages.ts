import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { globSync } from 'tinyglobby'
import { REPOSITORY } from '../support/install.ts'

/** The manual's pages, by their path in the repository. */
export const PAGES = globSync(['*.md', 'docs/*.md', 'packages/*/README.md', 'profiles/README.md'], { cwd: REPOSITORY })

export function readPage(page: string): string {
  return readFileSync(join(REPOSITORY, page), 'utf8')
}

export function tokensOf(page: string) {
  return new MarkdownIt({ html: true }).parse(readPage(page), {})
}

/** The page's fenced examples in `language`, in order. */
export function examplesOf(page: string, language: string): string[] {
  return tokensOf(page)
    .filter(({ type, info }) => type === 'fence' && info === language)
    .map(({ content }) => content)
}
