import { CONTESTANTS, type Name } from './contestants.ts'
import type { Figures, Measure } from './measure.ts'
import type { Results, Verdict } from './targets.ts'

export const LABELS: Record<Measure, string> = {
  cold: 'Cold index',
  memory: 'Its peak memory',
  disk: 'Index on disk',
  start: 'New process to a fresh answer',
  command: 'A whole `dsh-search search` process',
  edit: 'One edit to a fresh answer',
  ranked: 'Warm ranked query, median',
  rankedP95: 'Warm ranked query, p95',
  exact: 'Warm exact query, median',
  mcp: 'Time that MCP adds to a call',
  stall: 'Longest event-loop stall, cold index',
  boot: 'Time that the bundle adds to a boot',
}

const digits = (value: number): string => value.toFixed(value < 10 ? 1 : 0)
const duration = (ms: number): string => (ms < 1000 ? `${digits(ms)} ms` : `${(ms / 1000).toFixed(1)} s`)

export function formatFigure(name: Name, measure: Measure, value: number): string {
  if (measure === 'memory' || measure === 'disk') return `${digits(value)} MB`
  return duration(value) + (CONTESTANTS[name].isStale && measure.startsWith('ranked') ? ', stale' : '')
}

function formatVerdict({ name, result, target, isMet }: Verdict): string {
  const text = `${name === 'walk' ? 'no watcher: ' : ''}${result} (${target})`
  return isMet ? text : `**${text}, missed**`
}

export function table(results: Results, verdicts: Verdict[]): string {
  const columns = Object.entries(results) as [Name, Figures][]
  const measures = (Object.keys(LABELS) as Measure[]).map((measure) => [
    LABELS[measure],
    ...columns.map(([name, { [measure]: value }]) => (value === undefined ? '' : formatFigure(name, measure, value))),
    verdicts
      .filter((verdict) => verdict.measure === measure)
      .map(formatVerdict)
      .join('; '),
  ])
  const calls = Object.keys((results.us ?? results.walk)?.calls ?? {}).map((label) => [
    label,
    ...columns.map(([, { calls }]) => (calls ? duration(calls[label]) : '')),
    '',
  ])
  const head = ['Measure', ...columns.map(([name]) => CONTESTANTS[name].label), 'Our lead (target)']
  return [head, head.map(() => '---'), ...measures, ...calls].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}
