// One contestant's process. It opens the engine, then runs and times each command that the parent sends.
import { readFileSync } from 'node:fs'
import type { Open } from './engines/engine.ts'

const [name, root, indexDir, config] = process.argv.slice(2)
const { open }: { open: Open } = await import(`./engines/${name}.ts`)
const engine = await open(root, indexDir, JSON.parse(config))

/** On Linux `maxRSS` starts from the parent's size, so the kernel's own mark for this program is read. */
function peakBytes(): number {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS * 1024
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]) * 1024
}

/** The longest gap between the ticks of a 2 ms timer, from the engine's opening to the first `vitals`. */
let stallMs = 0
let lastTick = performance.now()
function tick(): void {
  stallMs = Math.max(stallMs, performance.now() - lastTick)
  lastTick = performance.now()
}
const ticker = setInterval(tick, 2)

function unsupported(): never {
  throw new Error('This engine lacks that command.')
}

const commands = {
  async fresh(query: string) {
    await engine.update?.()
    return engine.search(query)
  },
  search: (query: string) => engine.search(query),
  exact: (query: string) => (engine.exact ?? unsupported)(query),
  tool: (tool: string, args: object) => (engine.tool ?? unsupported)(tool, args),
  async vitals() {
    tick()
    clearInterval(ticker)
    return { stallMs, peakBytes: peakBytes(), bootMs: engine.bootMs }
  },
  close: async () => void (await engine.close?.()),
}
export type Commands = typeof commands

process.on('disconnect', () => process.exit())
process.on('message', async ({ command, args }: { command: keyof Commands; args: unknown[] }) => {
  const start = performance.now()
  try {
    const value = await Reflect.apply(commands[command], undefined, args)
    process.send?.({ value, ms: performance.now() - start })
  } catch (error) {
    process.send?.({ error: String(error) })
  }
})
process.send?.({})
