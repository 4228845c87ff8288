/** The `n`th highest of the positive scores of `ids`, or 0 if there are fewer. */
export function nthHighest(ids: readonly number[], score: Float32Array, n: number): number {
  if (ids.length <= n) return 0
  // Whenever the buffer is full, its lower half is dropped and the bar is raised.
  const best = new Float32Array(2 * n)
  let bar = 0
  let free = best.length
  for (const id of ids) {
    if (score[id]! <= bar) continue
    best[--free] = score[id]!
    if (free > 0) continue
    bar = best.sort()[n]!
    free = n
  }
  return best.sort()[n]!
}
