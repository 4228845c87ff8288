import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { isolatedEnv } from '../../support/host.ts'
import type { Commands } from './child.ts'

export interface Contestant {
  readonly label: string
  /** Its file in `engines`. */
  readonly engine: string
  readonly hasIndex?: boolean
  /** Its warm queries do not look for edits, and it has no exact mode. */
  readonly isStale?: boolean
  /** Every query is a new process already, so the Node process around it is not counted. */
  readonly isCommand?: boolean
  /** Also measured through `dsh-search search` and `dsh-search mcp`. */
  readonly hasCommand?: boolean
  /** What `note_index` must report. */
  readonly freshness?: 'watch' | 'walk'
  /** Settings for our notes provider. */
  readonly config?: object
  readonly nodeOptions?: string
  /** How long one of its processes may live, for a peer that decides no target and would hold up the run. */
  readonly limitMs?: number
}

const ALL = {
  us: {
    label: 'dsh-search',
    engine: 'ours',
    hasIndex: true,
    hasCommand: true,
    freshness: process.platform === 'linux' ? 'watch' : 'walk',
  },
  walk: {
    label: 'dsh-search, no watcher',
    engine: 'ours',
    hasIndex: true,
    freshness: 'walk',
    nodeOptions: `--require ${JSON.stringify(join(import.meta.dirname, 'network-disk.cjs'))}`,
  },
  qmd: { label: 'qmd', engine: 'qmd', hasIndex: true, isStale: true },
  ripgrep: { label: 'ripgrep', engine: 'ripgrep', isCommand: true },
  scan: { label: 'Plain scan', engine: 'scan' },
  minisearch: {
    label: 'MiniSearch',
    engine: 'minisearch',
    hasIndex: true,
    isStale: true,
    nodeOptions: '--max-old-space-size=8192',
    limitMs: 60_000,
  },
} satisfies Record<string, Contestant>

export type Name = keyof typeof ALL
export const CONTESTANTS: Record<Name, Contestant> = ALL

export class OverLimit extends Error {}

/** A contestant in a new process, which keeps its index in `home`. Use it with `await using`. */
export async function launch(
  { label, engine, config = {}, nodeOptions, limitMs }: Contestant,
  root: string,
  home: string,
) {
  const child = fork(join(import.meta.dirname, 'child.ts'), [engine, root, home, JSON.stringify(config)], {
    execArgv: [],
    timeout: limitMs,
    env: { ...isolatedEnv(home), NODE_OPTIONS: nodeOptions },
  })
  const exit = once(child, 'exit')
  async function reply() {
    const died = exit.then(([code, signal]) => [{ error: `its process ended with ${signal ?? code}` }])
    const [message] = await Promise.race([once(child, 'message'), died])
    if (message.error && child.killed)
      throw new OverLimit(`${label} is left out: it was stopped after ${Number(limitMs) / 1000} s.`)
    if (message.error) throw new Error(`${label}: ${message.error}`)
    return message
  }
  /** A command's value, and its time inside the process. */
  function ask<Command extends keyof Commands>(
    command: Command,
    ...args: Parameters<Commands[Command]>
  ): Promise<{ value: Awaited<ReturnType<Commands[Command]>>; ms: number }> {
    child.send({ command, args })
    return reply()
  }
  await reply()
  return {
    ask,
    async [Symbol.asyncDispose]() {
      if (child.connected && !child.killed) await ask('close').finally(() => child.kill())
      await exit
    },
  }
}

export type Running = Awaited<ReturnType<typeof launch>>
