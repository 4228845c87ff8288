/** What a call asked for, on one line: such as `cache · tags: work, ops · after: 2026-09-01`. */
export function terms(words: readonly (string | false | undefined)[], filters: Record<string, unknown> = {}): string {
  const named = Object.entries(filters).map(([name, value]) => `${name}: ${[value].flat().join(', ')}`)
  return [...words, ...named].filter(Boolean).join(' · ')
}
