import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempFolder } from '../../support/vault.ts'
import { measureCommand, measureMcp } from './command.ts'
import { type Contestant, launch, type Running } from './contestants.ts'
import { median, PHASE_MS, quantile, sample } from './sample.ts'
import { readThrough } from './vault.ts'
import type { Workload } from './workload.ts'

const STARTS = 5
const MB = 1e6

/** Times are in ms and sizes in MB. */
export interface Figures {
  cold?: number
  memory?: number
  disk?: number
  start?: number
  command?: number
  edit?: number
  ranked?: number
  rankedP95?: number
  exact?: number
  mcp?: number
  stall?: number
  boot?: number
  /** Medians of our other calls, by label. */
  calls?: Record<string, number>
  /** What `note_index` said, or why it could not. */
  freshness?: string
}
export type Measure = Exclude<keyof Figures, 'calls' | 'freshness'>

/** Brings the contestant's code into the page cache, by running it on one note. */
async function loadCode(contestant: Contestant): Promise<void> {
  using root = tempFolder({ 'note.md': 'word' })
  using home = tempFolder()
  await using running = await launch(contestant, root.path, home.path)
  await running.ask('fresh', 'word')
}

/** The time from a write to an answer, which must hold the edited note. The note is put back afterwards. */
async function timeEdit(running: Running, root: string, note: string, word: string): Promise<number> {
  const file = join(root, note)
  const original = readFileSync(file)
  appendFileSync(file, `\n\n${word}\n`)
  const start = performance.now()
  const { value: paths } = await running.ask('fresh', word)
  const ms = performance.now() - start
  if (!paths.includes(note)) throw new Error(`A stale answer: ${word} was not found in ${note}.`)
  writeFileSync(file, original)
  return ms
}

/** Our other calls, each with the arguments of its samples. */
function otherCalls({ ranked, common, notes }: Workload, count: number): [string, string, object[]][] {
  const folder = notes.find((note) => note.includes('/'))?.split('/')[0]
  const searches = (queries: string[], args: object) => queries.slice(0, 20).map((query) => ({ query, ...args }))
  const lists = (args: object) => notes.map(() => args)
  return [
    ['`note_search` in a folder', 'note_search', folder ? searches(ranked, { folder }) : []],
    ['`note_search` after a date', 'note_search', searches(ranked, { after: '2020-01-01' })],
    ['`note_search` with a property', 'note_search', searches(ranked, { properties: ['title'] })],
    ['`note_search`, common word, offset 500', 'note_search', searches(common, { offset: 500 })],
    ['`note_search`, exact, common word, offset 500', 'note_search', searches(common, { mode: 'exact', offset: 500 })],
    ['`note_list`', 'note_list', lists({})],
    ['`note_list` of open tasks', 'note_list', lists({ tasks: 'open' })],
    ['`note_list`, offset of half the notes', 'note_list', lists({ offset: Math.floor(count / 2) })],
    ['`note_read`', 'note_read', notes.map((note) => ({ note }))],
  ]
}

/** From the launch of a process to its first fresh answer. */
async function firstAnswer(contestant: Contestant, root: string, home: string, query: string) {
  const start = performance.now()
  await using stack = new AsyncDisposableStack()
  const running = stack.use(await launch(contestant, root, home))
  const answer = await running.ask('fresh', query)
  const ms = contestant.isCommand ? answer.ms : performance.now() - start
  const { value: vitals } = await running.ask('vitals')
  stack.move()
  return { ...running, ...vitals, ms }
}

/** Builds the index in the empty folder `home`. */
export async function measureCold(contestant: Contestant, root: string, home: string, query: string): Promise<Figures> {
  await loadCode(contestant)
  readThrough(root)
  const first = await firstAnswer(contestant, root, home, query)
  await first[Symbol.asyncDispose]()
  return { cold: first.ms, memory: first.peakBytes / MB, stall: first.stallMs, disk: readThrough(home) / MB }
}

/** Every figure of one contestant, while no other runs. */
export async function measure(contestant: Contestant, root: string, count: number, work: Workload): Promise<Figures> {
  using home = tempFolder()
  const warmCache = (): void => void [root, home.path].map(readThrough)
  const figures = contestant.hasIndex ? await measureCold(contestant, root, home.path, work.ranked[0]) : {}

  await loadCode(contestant)
  warmCache()
  if (contestant.hasCommand) figures.command = await measureCommand(root, home.path, work.ranked.slice(0, STARTS))
  // The last of the new processes stays for the warm phases.
  await using stack = new AsyncDisposableStack()
  const starts: Awaited<ReturnType<typeof firstAnswer>>[] = []
  stack.defer(async () => starts.at(-1)?.[Symbol.asyncDispose]())
  const startTimes = await sample(work.ranked.slice(0, STARTS), async (query) => {
    await starts.at(-1)?.[Symbol.asyncDispose]()
    starts.push(await firstAnswer(contestant, root, home.path, query))
    return starts[starts.length - 1].ms
  })
  figures.start = median(startTimes)
  const running = starts[starts.length - 1]

  async function timeQueries(command: 'search' | 'exact', queries: string[]): Promise<number[]> {
    warmCache()
    // Warms up on the last queries spelt backwards, so that no timed query has been asked before.
    const warmUps = queries.slice(-10).map((query) => [...query].reverse().join(''))
    await sample(warmUps, async (query) => (await running.ask(command, query)).ms, PHASE_MS / 10)
    let found = 0
    const times = await sample(
      queries,
      async (query) => {
        const { value, ms } = await running.ask(command, query)
        found += value.length
        return ms
      },
      contestant.hasIndex ? 3 * PHASE_MS : PHASE_MS,
    )
    if (found === 0) throw new Error(`${contestant.label} found nothing for queries drawn from the notes.`)
    return times
  }
  const ranked = await timeQueries('search', work.ranked)
  figures.ranked = median(ranked)
  figures.rankedP95 = quantile(ranked, 0.95)
  if (!contestant.isStale) figures.exact = median(await timeQueries('exact', work.exact))

  if (contestant.hasCommand) figures.mcp = await measureMcp(running, root, home.path, work.ranked)

  if (contestant.freshness) {
    figures.boot = median(starts.flatMap(({ bootMs }) => bootMs ?? []))
    figures.calls = {}
    warmCache()
    for (const [label, tool, calls] of otherCalls(work, count)) {
      const times = await sample(calls, async (args) => (await running.ask('tool', tool, args)).ms, PHASE_MS / 5)
      if (times.length > 0) figures.calls[label] = median(times)
    }
  }

  warmCache()
  figures.edit = median(await sample(work.notes, (note, at) => timeEdit(running, root, note, `zqxedit${at}mark`)))

  if (contestant.freshness)
    figures.freshness = await running
      .ask('tool', 'note_index', {})
      .then(({ value }) => (value as { freshness: string }).freshness, String)
  return figures
}
