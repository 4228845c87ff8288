import { nthHighest } from '../rank/nth-highest.ts'
import type { Selection } from '../select/filters.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Place, VectorStore } from './vector-store.ts'
import { cosine } from './vectors.ts'

/** The pieces that join a result. Every piece is near a query to some degree, so the list must be cut. */
const NEAREST = 36
/** The pieces whose sketches are best are compared by their vectors. */
const COMPARED = 600

export interface CutNote {
  readonly entry: Entry
  readonly places: readonly Place[]
}

/** A note's piece that is nearest to a query. */
export interface Neighbour {
  readonly entry: Entry
  readonly line: number
  readonly lastLine: number
  /** From 0 for the last piece that joins the result to 1 for the query itself. Unlike a cosine, it suits any model. */
  readonly nearness: number
}

/** The selected notes that have one of the pieces nearest to `query`. It lives within one `VectorStore.read`. */
export function nearest(
  store: VectorStore,
  notes: readonly CutNote[],
  selection: Selection,
  query: Float32Array,
): Neighbour[] {
  const { sketches } = store
  const selected = notes.filter(({ entry }) => selection.has(entry.id))
  const ids: number[] = []
  for (const { places } of selected) for (const place of places) if (sketches.has(place[0])) ids.push(place[0])
  const estimates = sketches.estimate(query, ids)
  const bar = nthHighest(ids, estimates, COMPARED)
  const cosines = new Map<number, number>()
  const compared: (Omit<Neighbour, 'nearness'> & { cosine: number })[] = []
  for (const { entry, places } of selected) {
    for (const place of places) {
      const piece = place[0]
      if (!(estimates[piece]! >= bar && sketches.has(piece))) continue
      if (!cosines.has(piece)) cosines.set(piece, cosine(query, store.vector(piece)))
      compared.push({ entry, line: place[1], lastLine: place[2], cosine: cosines.get(piece)! })
    }
  }
  const best = compared
    .filter(({ cosine }) => cosine > 0)
    .sort((a, b) => b.cosine - a.cosine || byPath(a.entry, b.entry))
    .slice(0, NEAREST)
  const floor = best[NEAREST - 1]?.cosine ?? 0
  return Array.from(Map.groupBy(best, ({ entry }) => entry).values(), ([first]) => {
    const { cosine, ...place } = first!
    return { ...place, nearness: (cosine - floor) / (1 - floor) || 0 }
  })
}
