/** nDCG of the first `depth` paths, with linear gain. */
export function ndcg(paths: readonly string[], relevant: Readonly<Record<string, number>>, depth: number): number {
  const discounted = (gains: number[]): number =>
    gains.slice(0, depth).reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0)
  const ideal = Object.values(relevant).sort((a, b) => b - a)
  return discounted(paths.map((path) => relevant[path] ?? 0)) / discounted(ideal)
}
