import { readFileSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, loadavg } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { tempFolder } from '../support/vault.ts'
import { installPeers } from './peers/install.ts'
import { notePaths } from './peers/searcher.ts'
import { chart } from './speed/chart.ts'
import { CONTESTANTS, type Name, OverLimit } from './speed/contestants.ts'
import { measure, measureCold } from './speed/measure.ts'
import { table } from './speed/table.ts'
import { judge, type Results } from './speed/targets.ts'
import { copyFolder, copyNotes, readThrough } from './speed/vault.ts'
import { drawWorkload } from './speed/workload.ts'

const NAMES = Object.keys(CONTESTANTS) as Name[]
const USAGE = `Usage: bench:speed <folder> [--every <n>] [--copies <n>] [--seed <n>] [--only ${NAMES}] [--write <docs folder>]`
const MARKED = /(?<=<!-- speed:start -->\n).*(?=<!-- speed:end -->)/s
/** An engine may distrust a file that changed a moment ago, which a real vault's notes have not. */
const SETTLE_MS = 3000

function fail(message: string): never {
  console.error(`${message}\n${USAGE}`)
  process.exit(2)
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '1' },
    copies: { type: 'string', default: '1' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: NAMES.join() },
    write: { type: 'string' },
  },
})
const [every, copies, seed] = (['every', 'copies', 'seed'] as const).map((option) =>
  /^[1-9]\d*$/.test(options[option]) ? Number(options[option]) : fail(`--${option} takes a whole number from 1.`),
)
const only = options.only.split(',')
for (const name of only) if (!Object.hasOwn(CONTESTANTS, name)) fail(`There is no contestant "${name}".`)
if (positionals.length !== 1) fail('Name one folder of notes.')

/** pnpm runs a script in its package, but the user's paths start where they typed the command. */
const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path)
const source = userPath(positionals[0])
const page = options.write && join(userPath(options.write), 'benchmarks.md')
if (page && !MARKED.test(readFileSync(page, 'utf8'))) fail(`${page} lacks the speed:start and speed:end markers.`)
const paths = notePaths(source).filter((_, at) => at % every === 0)
if (paths.length === 0) fail(`${source} holds no .md files.`)
if (only.includes('qmd') || only.includes('minisearch')) await installPeers()

using scratch = tempFolder()
const root = scratch.path
const notes = paths.length * copies
for (let copy = 0; copy < copies; copy++) copyNotes(source, paths, copies === 1 ? root : copyFolder(root, copy))
const megabytes = Math.round(readThrough(root) / 1e6)
const work = drawWorkload(root, seed)
await setTimeout(SETTLE_MS)

using singleHome = tempFolder()
const single =
  copies > 1 && only.includes('us')
    ? await measureCold(CONTESTANTS.us, copyFolder(root, 0), singleHome.path, work.ranked[0])
    : undefined

const results: Results = {}
const faults: string[] = []
const remarks: string[] = []
for (const name of NAMES.filter((name) => only.includes(name))) {
  const contestant = CONTESTANTS[name]
  const start = performance.now()
  try {
    results[name] = await measure(contestant, root, notes, work)
    if (results[name].freshness !== contestant.freshness)
      faults.push(`${contestant.label} must use a ${contestant.freshness}. note_index said: ${results[name].freshness}`)
  } catch (error) {
    if (error instanceof OverLimit) remarks.push(`\n${error.message}\n`)
    else faults.push(`${contestant.label} failed. ${error}`)
  }
  console.error(`${contestant.label}: ${((performance.now() - start) / 1000).toFixed(0)} s`)
}

const verdicts = judge(results, notes, copies, single)
const report = `${notes.toLocaleString('en')} notes (${megabytes} MB), seed ${seed}. ${availableParallelism()} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.versions.node}, load average ${loadavg()[1].toFixed(1)}.

${table(results, verdicts)}
${remarks.join('')}`
console.log(report)
for (const fault of faults) console.error(fault)
if (page && faults.length > 0) console.error('The run is not valid, so nothing was written.')
else if (page) {
  writeFileSync(join(page, '../speed.svg'), chart(results, notes))
  const section = `\n![Bar charts of the table below](speed.svg)\n\n${report}\n`
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(MARKED, () => section),
  )
}
if (faults.length > 0 || verdicts.some(({ isMet }) => !isMet)) process.exitCode = 1
