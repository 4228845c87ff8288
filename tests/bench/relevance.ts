import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { ENGLISH, MULTILINGUAL, startEmbeddings } from '../support/embedding/index.ts'
import { installEmbeddings } from '../support/embedding/install.ts'
import { openBm25 } from './peers/bm25.ts'
import { openMiniSearch } from './peers/minisearch.ts'
import { openQmd } from './peers/qmd.ts'
import type { Searcher } from './peers/searcher.ts'
import { openVectors } from './peers/vectors.ts'
import { ndcg } from './relevance/ndcg.ts'
import { openOurs } from './relevance/ours.ts'
import { type LabelledSet, publicSets, type Question, vaultSets } from './relevance/sets.ts'

const USAGE = 'Usage: bench:relevance [<data folder>] [--vaults <folder>] [--set <name>] [--alone] [--tune] [--meaning]'

const PEERS = {
  BM25: openBm25,
  qmd: openQmd,
  MiniSearch: (root: string) => openMiniSearch(root),
  'MiniSearch, fuzzy': (root: string) => openMiniSearch(root, true),
}

const TARGETS: Record<string, number> = {
  scifact: 0.7,
  'capretrieval-zh': 0.79,
  'capretrieval-en': 0.72,
  cmrc2018: 0.98,
  jsquad: 0.95,
  vaults: 0.74,
}
const MEANING_TARGETS = { scifact: 0.72, vaults: 0.76 }
/** They get the multilingual model. */
const CJK_SETS = ['capretrieval-zh', 'cmrc2018', 'jsquad', 'javaguide']

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    vaults: { type: 'string' },
    set: { type: 'string' },
    alone: { type: 'boolean' },
    tune: { type: 'boolean' },
    meaning: { type: 'boolean' },
  },
})

if (options.meaning) installEmbeddings([ENGLISH, MULTILINGUAL])
await using server = options.meaning ? await startEmbeddings() : undefined
const embeddingFor = (set: string) => ({
  url: `${server?.url}`,
  model: CJK_SETS.includes(set) ? MULTILINGUAL : ENGLISH,
})
const keywords = (root: string) => openOurs(root)
const engines = Object.entries<(root: string, set: string) => Searcher | Promise<Searcher>>(
  options.meaning
    ? {
        ours: (root, set) => openOurs(root, embeddingFor(set)),
        ...(!options.alone && { keywords, vectors: (root, set) => openVectors(root, embeddingFor(set)) }),
      }
    : { ours: keywords, ...(!options.alone && PEERS) },
)
const targets: Record<string, number> = options.meaning ? MEANING_TARGETS : TARGETS

/** A question with each engine's nDCG. */
type Answered = Question & { readonly set: string; readonly scores: Record<string, number> }

async function ask(set: LabelledSet, depth: number): Promise<Answered[]> {
  const answered = set.questions
    .filter(({ half }) => !options.tune || half === 'tune')
    .map((question): Answered => ({ ...question, set: set.name, scores: {} }))
  using notes = set.open()
  for (const [name, open] of engines) {
    await using engine = await open(notes.path, set.name)
    for (const { query, relevant, scores } of answered)
      scores[name] = ndcg(await engine.search(query, depth), relevant, depth)
  }
  return answered
}

function means(answered: readonly Answered[]): Record<string, number> {
  return Object.fromEntries(
    engines.map(([name]) => [name, answered.reduce((sum, { scores }) => sum + scores[name], 0) / answered.length]),
  )
}

function printRow(label: string, answered: readonly Answered[], isMet = true): void {
  if (answered.length === 0) return
  const figures = Object.values(means(answered)).map((mean) => mean.toFixed(4))
  console.log(`| ${[label, answered.length, ...figures].join(' | ')} |${isMet ? '' : ' missed'}`)
  if (!isMet) process.exitCode = 1
}

function printHead(title: string): void {
  console.log(`\n| ${[title, 'Queries', ...engines.map(([name]) => name)].join(' | ')} |`)
}

const isReported = ({ half }: Question): boolean => half === 'report'

async function reportPublic(sets: readonly LabelledSet[]): Promise<void> {
  printHead('nDCG@10')
  for (const set of sets) {
    const answered = await ask(set, 10)
    const { ours = 0, ...peers } = means(answered)
    const best = Math.max(0, ...Object.values(peers))
    const margin = options.meaning || best > 0.95 ? 0.005 : 0
    printRow(set.name, answered, ours >= (targets[set.name] ?? 0) && ours > best - margin)
    printRow(`${set.name}, held out`, answered.filter(isReported))
  }
}

async function reportVaults(sets: readonly LabelledSet[]): Promise<void> {
  printHead('nDCG@5')
  const answered: Answered[] = []
  for (const set of sets) answered.push(...(await ask(set, 5)))
  const tuned = answered.filter((question) => !isReported(question))
  const heldOut = answered.filter(isReported)
  const { ours = 0, qmd = 0 } = means(heldOut)
  printRow('tuning half', tuned)
  printRow('held out', heldOut, ours >= targets.vaults && ours >= 2 * qmd)
  for (const field of ['set', 'kind'] as const) {
    const groups = Map.groupBy(options.tune ? tuned : heldOut, (question) => question[field])
    for (const [name, group] of groups) printRow(`- ${name}`, group)
  }
}

/** pnpm runs a script in its package's folder, and the user's paths are relative to where they typed them. */
function chosen(folder: string | undefined, read: (folder: string) => LabelledSet[]): LabelledSet[] {
  const sets = folder ? read(resolve(process.env.INIT_CWD ?? '', folder)) : []
  return sets.filter(({ name }) => name === (options.set ?? name))
}

const sets = chosen(positionals[0], publicSets)
const vaults = chosen(options.vaults, vaultSets)
if (sets.length + vaults.length === 0) {
  console.error(`No set to run.\n${USAGE}`)
  process.exitCode = 2
}
if (sets.length > 0) await reportPublic(sets)
if (vaults.length > 0) await reportVaults(vaults)
