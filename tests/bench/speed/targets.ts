import { CONTESTANTS, type Name } from './contestants.ts'
import type { Figures, Measure } from './measure.ts'

export type Results = Partial<Record<Name, Figures>>

export interface Verdict {
  readonly measure: Measure
  readonly name: Name
  readonly result: string
  readonly target: string
  readonly isMet: boolean
}

/** Below this many notes, the targets of the 3k vault apply. */
const LARGE_VAULT = 10_000

/** How many times better than a peer we must be, on a large and on a small vault. */
const RATIOS: [Measure, Name, Name, number, number][] = [
  ['cold', 'us', 'qmd', 4, 2],
  ['memory', 'us', 'qmd', 4, 1],
  ['disk', 'us', 'qmd', 2.5, 2],
  ['start', 'us', 'qmd', 6, 1],
  ['command', 'us', 'qmd', 5, 1],
  ['edit', 'us', 'qmd', 50, 2],
  ['ranked', 'us', 'ripgrep', 10, 2],
  ['rankedP95', 'us', 'qmd', 1, 1],
  ['exact', 'us', 'ripgrep', 2, 2],
  ['ranked', 'walk', 'ripgrep', 1, 1],
  ['exact', 'walk', 'ripgrep', 1, 1],
]
const CEILINGS: [Measure, number, string][] = [
  ['memory', 600, 'MB'],
  ['stall', 50, 'ms'],
  ['boot', 50, 'ms'],
  ['mcp', 2, 'ms'],
]
/** Time and disk may grow this much faster than the number of notes. */
const GROWTH = 1.2

/** The targets that these results can decide. `single` is our cold index of one of the `copies`. */
export function judge(results: Results, notes: number, copies: number, single?: Figures): Verdict[] {
  const verdicts: Verdict[] = []
  for (const [measure, name, peer, large, small] of RATIOS) {
    // qmd's command takes two processes to update and search. Ours is held to its library, which takes one.
    const [ours, theirs] = [results[name]?.[measure], results[peer]?.[measure === 'command' ? 'start' : measure]]
    if (ours === undefined || theirs === undefined) continue
    const least = notes < LARGE_VAULT ? small : large
    const result = `${(theirs / ours).toFixed(2)}x ${CONTESTANTS[peer].label}`
    verdicts.push({ measure, name, result, target: `${least}x`, isMet: theirs / ours >= least })
  }
  const { us } = results
  for (const [measure, most, unit] of CEILINGS) {
    const value = us?.[measure]
    if (value === undefined) continue
    const result = `${value.toFixed(value < 10 ? 1 : 0)} ${unit}`
    verdicts.push({ measure, name: 'us', result, target: `under ${most}`, isMet: value < most })
  }
  for (const measure of ['cold', 'disk'] as const) {
    const [all, one] = [us?.[measure], single?.[measure]]
    if (all === undefined || one === undefined) continue
    const [growth, most] = [all / one, GROWTH * copies]
    const result = `${growth.toFixed(1)} times one copy`
    verdicts.push({ measure, name: 'us', result, target: `at most ${most.toFixed(1)}`, isMet: growth <= most })
  }
  return verdicts
}
