import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { globSync } from 'tinyglobby'

/** A search engine that has indexed one folder of notes. */
export interface Searcher extends AsyncDisposable {
  /** The best notes' paths below the folder, best first. */
  search(query: string, limit: number): Promise<string[]>
}

export const notePaths = (root: string): string[] => globSync('**/*.md', { cwd: root }).sort()

/** For the engines that do not read files themselves. The title is the file's name and its first H1. */
export function readNote(root: string, path: string): { path: string; title: string; text: string } {
  const source = readFileSync(join(root, path), 'utf8')
  const [line = '', heading = ''] = /^# (.*)/m.exec(source) ?? []
  return { path, title: `${basename(path, '.md')} ${heading}`, text: source.replace(line, '') }
}

export const readNotes = (root: string) => notePaths(root).map((path) => readNote(root, path))

const CJK_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー]+/gu

/** Lower-case words, with each CJK run as its overlapping pairs. */
export function wordsAndPairs(text: string): string[] {
  const spaced = text.replace(CJK_RUN, (run) => {
    const characters = [...run]
    const pairs = characters.slice(1).map((character, at) => characters[at] + character)
    return ` ${pairs.join(' ') || run} `
  })
  return spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
}
