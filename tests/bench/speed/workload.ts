import { hash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { notePaths } from '../peers/searcher.ts'

const SAMPLED_NOTES = 1000
const QUERIES_PER_KIND = 20

/** What every contestant is asked. The kinds of query alternate, so any first few are a fair mix. */
export interface Workload {
  readonly ranked: string[]
  readonly exact: string[]
  readonly common: string[]
  /** Notes to edit and read. */
  readonly notes: string[]
}

const WORD = /\b[a-z]{4,20}\b/g
const PHRASE = /\b[a-z]{3,} [a-z]{2,} [a-z]{3,}\b/g
const CHINESE = /\p{sc=Han}{2,}/gu
const QUESTION = /\b(?:How|What|Why|When|Which|Can|Is|Do)(?: [\w',-]+){4,16}\?|\p{sc=Han}{8,30}？/gu

/** Draws queries from the notes' own text. A kind that the notes lack is left out. */
export function drawWorkload(root: string, seed: number): Workload {
  let draws = 0
  const random = (): number => hash('sha256', `${seed} ${draws++}`, 'buffer').readUInt32BE()
  const draw = (pool: string[], count = QUERIES_PER_KIND): string[] =>
    pool.length === 0 ? [] : Array.from({ length: count }, () => pool[random() % pool.length])

  const paths = [...new Set(draw(notePaths(root), SAMPLED_NOTES))]
  const texts = paths.map((path) => readFileSync(join(root, path), 'utf8'))
  const matches = (pattern: RegExp): string[] => texts.flatMap((text) => [...new Set(text.match(pattern))])
  const words = [...Map.groupBy(matches(WORD), (word) => word)].sort(([, a], [, b]) => b.length - a.length)
  const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })
  const chineseWords = draw(matches(CHINESE), 200)
    .flatMap((run) => Array.from(segmenter.segment(run), ({ segment }) => segment))
    .filter((word) => word.length > 1)

  const common = draw(words.slice(0, 100).map(([word]) => word))
  const rare = draw(words.filter(([, notes]) => notes.length === 1).map(([word]) => word))
  const literal = [rare, common, draw(matches(PHRASE)), draw(chineseWords)]
  const exact = alternate(literal)
  if (exact.length === 0) throw new Error('The notes hold no English or Chinese words to search for.')
  return { ranked: alternate([...literal, draw(matches(QUESTION))]), exact, common, notes: paths.slice(0, 20) }
}

function alternate(kinds: string[][]): string[] {
  return Array.from({ length: QUERIES_PER_KIND }, (_, at) => kinds.flatMap((kind) => kind[at] ?? [])).flat()
}
