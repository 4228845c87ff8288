/** A phase takes no new sample after this long, which bounds the run however slow a contestant is. */
export const PHASE_MS = 5000

export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]
export const median = (values: number[]): number => quantile(values, 0.5)

export async function sample<Item>(
  items: Item[],
  time: (item: Item, at: number) => Promise<number>,
  budgetMs = PHASE_MS,
) {
  const deadline = performance.now() + budgetMs
  const times: number[] = []
  for (const [at, item] of items.entries()) {
    times.push(await time(item, at))
    if (performance.now() > deadline) break
  }
  return times
}
