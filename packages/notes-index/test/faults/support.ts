import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { createBirpc } from 'birpc'
import { expect, onTestFinished, vi } from 'vitest'
import { folderOf } from '../folder.ts'

const isFull = Boolean(process.env.FULL_FAULTS)
vi.setConfig({ testTimeout: isFull ? 900_000 : 120_000, hookTimeout: 60_000 })

/** A count for the quick suite, or with `FULL_FAULTS=1` for the full one. */
export const count = (quick: number, full: number) => (isFull ? full : quick)

export const noise = (length: number, seed = 0) =>
  createHash('shake128', { outputLength: length }).update(`${seed}`).digest()

/** `length` numbers from 0 to `max`. */
export function seeded(seed: number, length: number, max: number) {
  const bytes = noise(length * 4, seed)
  return Array.from({ length }, (_, at) => bytes.readUInt32LE(at * 4) % (max + 1))
}

const WORDS = 'heron crane cache water meter garden ledger 缓存 数据库 会议 river stone budget'.split(' ')

export const pathOf = (number: number) => `f${number % 7}/n${number}.md`

export function textOf(number: number, version = 0, length = 40) {
  const words = seeded(number * 1000 + version, length, 5000).map((pick) =>
    pick % 3 ? `w${pick}x` : WORDS[pick % WORDS.length],
  )
  const head = `---\ndate: 2024-01-${10 + (number % 19)}\ntags: [t${number % 3}]\n---\n# Title ${number} v${version}`
  return `${head}\n${words.join(' ')}\n## Part\n- [ ] see [[n${number + 1}]] edition${version}\n`
}

const PROBES = [
  ['search', { query: 'heron cache 缓存', limit: 20 }],
  ['search', { query: 'edition1', limit: 20, filters: { tags: ['t1'] } }],
  ['search', { query: 'Title', mode: 'exact', limit: 200 }],
  ['search', { query: 'edition1', mode: 'exact', limit: 20 }],
  ['search', { query: 'water', mode: 'exact', limit: 20 }],
  ['search', { query: WORDS.join(' '), limit: 20 }],
  ['list', { limit: 200, tasks: 'open' }],
] as const

/** Answers that between them draw on every table of the index. */
export const answersOf = (index) => Promise.all(PROBES.map(([operation, input]) => index[operation](input)))

/** A folder of generated notes. */
export function vaultOf(size: number) {
  const notes = folderOf()
  const edit = (number: number, version = 1) => notes.write(pathOf(number), textOf(number, version))
  for (let number = 0; number < size; number++) edit(number, 0)
  const faultsDir = join(notes.base, 'faults')
  fs.mkdirSync(faultsDir)

  const freshAnswers = async (options = {}) => {
    const fresh = notes.open({ ...options, indexDir: fs.mkdtempSync(join(notes.base, 'fresh-')) })
    const answers = await answersOf(fresh)
    await fresh.close()
    expect(answers[0].total).toBeGreaterThan(0)
    return answers
  }
  const indexFiles = () =>
    fs
      .readdirSync(notes.indexDir, { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))

  /** An index in another process, which the command `wrapper` starts. */
  const start = (wrapper: string[] = []) => {
    const options = JSON.stringify({ root: notes.root, indexDir: notes.indexDir })
    const [command, ...rest] = [...wrapper, process.execPath, join(import.meta.dirname, 'child.js'), options]
    const NODE_OPTIONS = `--require ${JSON.stringify(join(import.meta.dirname, 'preload.cjs'))}`
    const child = spawn(command, rest, {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
      serialization: 'advanced',
      env: { ...process.env, NODE_OPTIONS, FAULTS_DIR: faultsDir },
    })
    const index = createBirpc(
      {},
      { post: (data) => child.send(data), on: (listener) => child.on('message', listener), timeout: -1 },
    )
    const exited = once(child, 'exit').then(([code, signal]) => index.$close(new Error(`exit ${signal ?? code}`)))
    const kill = () => {
      child.kill('SIGKILL')
      return exited
    }
    onTestFinished(kill)
    return { index, kill, signal: (name: NodeJS.Signals) => child.kill(name) }
  }

  return {
    ...notes,
    edit,
    start,
    freshAnswers,
    indexFiles,
    at: (path: string) => join(notes.root, path),
    database: () => indexFiles().find((file) => file.endsWith('.db')),
    expectFresh: async (index, options = {}) => expect(await answersOf(index)).toEqual(await freshAnswers(options)),
    /** Switches on a fault of `preload.cjs`, and returns what switches it off. */
    inject(fault: string, pathEnd: string) {
      fs.writeFileSync(join(faultsDir, fault), pathEnd)
      return () => fs.rmSync(join(faultsDir, fault))
    },
    /** The notes that child processes have opened under the fault `log`. */
    opened: () => fs.readFileSync(join(faultsDir, 'opened'), { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1),
  }
}

/** Returns `wrapper`, or skips the test if this system cannot run it. In CI it must. */
export function need(skip: (why: string) => void, wrapper: string[]) {
  if (!process.env.CI && spawnSync(wrapper[0], [...wrapper.slice(1), 'true']).status !== 0) {
    skip(`this system cannot run: ${wrapper.join(' ')}`)
  }
  return wrapper
}
