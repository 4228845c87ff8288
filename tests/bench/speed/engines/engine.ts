/** The hits that every engine is asked for. */
export const LIMIT = 10

/** A contestant, inside its own process. Searches return the paths of notes. */
export interface Engine {
  search(query: string): Promise<string[]>
  exact?(query: string): Promise<string[]>
  /** Brings the index up to date, for an engine whose `search` does not. */
  update?(): Promise<unknown>
  /** A tool's value. */
  tool?(name: string, args: object): Promise<unknown>
  /** What loading the bundle added to the boot. */
  readonly bootMs?: number
  /** Leaves the index on disk for the next process. */
  close?(): Promise<unknown>
}

export type Open = (root: string, indexDir: string, config: object) => Promise<Engine>
