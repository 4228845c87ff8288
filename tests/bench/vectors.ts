// Times the vector search over a folder of notes beside a keyword query, and checks it against exact cosines.
import { resolve } from 'node:path'
import { Meaning } from '../../packages/notes-index/src/meaning/meaning.ts'
import { Keeper } from '../../packages/notes-index/src/sync/keeper.ts'
import { QUICK_ENGLISH, startEmbeddings } from '../support/embedding/index.ts'
import { installEmbeddings } from '../support/embedding/install.ts'
import { tempFolder } from '../support/vault.ts'
import { notePaths } from './peers/searcher.ts'
import { dot, embed, pieceTexts } from './peers/vectors.ts'
import { CONTESTANTS, launch } from './speed/contestants.ts'
import { median, quantile } from './speed/sample.ts'
import { readThrough } from './speed/vault.ts'
import { drawWorkload } from './speed/workload.ts'

const TOP = 10
const MB = 1e6

const [folder] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: bench:vectors <folder of English notes>')
  process.exit(2)
}
const root = resolve(process.env.INIT_CWD ?? '', folder)
const queries = drawWorkload(root, 1).ranked
installEmbeddings([QUICK_ENGLISH])
await using server = await startEmbeddings()
const embedding = { url: server.url, model: QUICK_ENGLISH }
const asked = await embed(embedding, queries)

/** For each query, every note's exact cosine: that of its nearest piece. */
const exact = queries.map(() => new Map<string, number>())
let pieces = 0
for (const path of notePaths(root)) {
  const vectors = await embed(embedding, pieceTexts(root, path))
  pieces += vectors.length
  for (const [at, query] of asked.entries())
    exact[at].set(path, Math.max(-1, ...vectors.map((vector) => dot(vector, query))))
}

/** Whole calls through the tool runtime, in a new process on a finished index. */
async function measureCalls(config: object) {
  using home = tempFolder()
  const start = () => launch({ ...CONTESTANTS.us, config }, root, home.path)
  {
    await using first = await start()
    await first.ask('tool', 'note_index', {})
  }
  readThrough(root)
  const disk = readThrough(home.path)
  await using running = await start()
  await running.ask('tool', 'note_index', {})
  const times: number[] = []
  for (const query of queries) times.push((await running.ask('search', query)).ms)
  return { median: median(times), p95: quantile(times, 0.95), disk, ...(await running.ask('vitals')).value }
}

/** The vector search alone, which no result shows unmixed. */
async function measureVectors() {
  using home = tempFolder()
  const options = { root, indexDir: home.path }
  const meaning = new Meaning(options, { id: QUICK_ENGLISH, embed: (texts) => embed(embedding, [...texts]) })
  const vault = await new Keeper(options, () => {}).use((vault) => vault, new AbortController().signal)
  await meaning.follow(vault)
  readThrough(home.path)
  let [found, wanted] = [0, 0]
  const times = asked.map((query, at) => {
    const start = performance.now()
    const best = meaning.lookUp(vault, query).neighbours.slice(0, TOP)
    const ms = performance.now() - start
    const bar = [...exact[at].values()].sort((a, b) => b - a)[best.length - 1]
    wanted += best.length
    found += best.filter(({ entry }) => Number(exact[at].get(entry.path)) >= bar).length
    return ms
  })
  await vault.close(false)
  return { p95: quantile(times, 0.95), recall: found / wanted }
}

const keywords = await measureCalls({})
const fused = await measureCalls({ embedding })
const vectors = await measureVectors()
const [memory, disk] = [(fused.peakBytes - keywords.peakBytes) / MB, (fused.disk - keywords.disk) / MB]
const ms = (time: number): string => `${time.toFixed(1)} ms`
const rows: [measure: string, target: string, result: string, isMet: boolean][] = [
  [
    'Vector search, p95',
    `Twice a keyword query's ${ms(keywords.p95)}`,
    ms(vectors.p95),
    vectors.p95 <= 2 * keywords.p95,
  ],
  [`Of the exact top ${TOP}`, '95%', `${(100 * vectors.recall).toFixed(1)}%`, vectors.recall >= 0.95],
  ['Added peak memory', '150 MB', `${memory.toFixed(0)} MB`, memory < 150],
  ['Added disk', '150 MB', `${disk.toFixed(0)} MB`, disk < 150],
  ['A whole call, median', '', `${ms(fused.median)}, against ${ms(keywords.median)} by keywords`, true],
]
console.log(`${pieces.toLocaleString('en')} pieces\n\n| Measure | Target | Result |\n|---|---|---|`)
for (const [measure, target, result, isMet] of rows) {
  console.log(`| ${measure} | ${target} | ${isMet ? result : `**${result}, missed**`} |`)
  if (!isMet) process.exitCode = 1
}
