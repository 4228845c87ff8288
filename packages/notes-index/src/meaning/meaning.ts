import { setImmediate } from 'node:timers/promises'
import { select } from '../select/filters.ts'
import type { Vault } from '../sync/vault.ts'
import type { Embedder, Filters, IndexOptions, Progress } from '../types.ts'
import { Cutter } from './cutter.ts'
import { type Neighbour, nearest } from './nearest.ts'
import { VectorHome } from './vector-home.ts'
import type { VectorStore } from './vector-store.ts'
import { quantise } from './vectors.ts'

/** Pieces to a request. A local server answers one request at a time, so a query may wait behind this many. */
const BATCH_PIECES = 16
const RETRY_MS = 30_000

/** A query's vector, or why it has none. */
export type Asked = Float32Array | Error

/** Search by meaning. It embeds the notes in the background, and no fault of its own fails a call. */
export class Meaning {
  progress?: Progress
  readonly #embedder: Embedder
  readonly #home: VectorHome
  #vault!: Vault
  #cutter?: Cutter
  #running?: Promise<boolean>
  #retry?: NodeJS.Timeout
  #isPaused = false
  #hasResized = false
  /** Why embedding last stopped short. */
  #fault?: string

  constructor(options: IndexOptions, embedder: Embedder) {
    this.#embedder = embedder
    this.#home = new VectorHome(options, embedder.id)
  }

  /** Embeds what `vault` lacks, as far as the endpoint allows. It resolves to false if a change cut that short. */
  follow(vault: Vault): Promise<boolean> {
    this.#vault = vault
    this.#isPaused = false
    this.#running ??= this.#catchUp().finally(() => {
      this.#running = this.progress = undefined
    })
    return this.#running
  }

  /** Stops after the request in flight, until `follow` is next called. */
  pause(): void {
    this.#isPaused = true
  }

  async ask(query: string): Promise<Asked> {
    try {
      const [vector] = await this.#embedder.embed([query], 'query')
      return vector ?? new Error('The endpoint refused this query.')
    } catch (error) {
      return error as Error
    }
  }

  /** The notes that are nearest in meaning, and what the reader must know of them. */
  lookUp(vault: Vault, asked: Asked, filters?: Filters): { neighbours: Neighbour[]; notices: string[] } {
    try {
      if (asked instanceof Error) throw asked
      const neighbours = this.#withCutter(vault, (store, cutter) => {
        if (!cutter.isDone) cutter.turn()
        if (!store.fits(asked.length)) {
          store.write(() => store.dropUnlike(asked.length))
          return undefined
        }
        const selection = vault.store.read(() => select(vault.store, filters))
        return store.read(() => nearest(store, cutter.notes, selection, asked))
      })
      if (neighbours) return { neighbours, notices: this.coverage(vault) }
      throw new Error(
        `The endpoint's vectors now have ${asked.length} dimensions, so the notes are being embedded again.`,
      )
    } catch (error) {
      const notice = `Search by meaning failed, so these are keyword results. ${(error as Error).message}`
      return { neighbours: [], notices: [notice] }
    }
  }

  /** A sentence on how much is embedded, unless all is. */
  coverage(vault: Vault): string[] {
    const total = vault.store.catalog.noteCount
    const covered = this.#cutter?.countEmbedded() ?? 0
    if (covered >= total) return []
    const sentence = `Search by meaning covers ${covered} of ${total} notes so far; the rest are found by keyword.`
    return [this.#fault ? `${sentence} ${this.#fault}` : sentence]
  }

  #withCutter<T>(vault: Vault, work: (store: VectorStore, cutter: Cutter) => T): T {
    return this.#home.use(vault, (store) => {
      store.read(() => {
        if (!this.#cutter?.isFor(vault, store)) this.#cutter = new Cutter(vault, store)
      })
      return work(store, this.#cutter!)
    })
  }

  async #catchUp(): Promise<boolean> {
    clearTimeout(this.#retry)
    try {
      this.#hasResized = false
      for (let hasMore = true; hasMore; ) {
        await setImmediate()
        // In the middle of an update, a note that has moved looks deleted.
        if (this.#isPaused || !this.#vault.isWhole) return false
        const isCut = this.#withCutter(this.#vault, (_, cutter) => cutter.isDone || cutter.turn())
        hasMore = !isCut || (await this.#home.exclusively(() => this.#embedBatch()))
      }
    } catch (error) {
      this.#fault = `Embedding has stopped, and will be tried again. ${(error as Error).message}`
      this.#cutter?.rewind()
      this.#retry = setTimeout(() => this.#isPaused || this.follow(this.#vault), RETRY_MS)
    }
    return true
  }

  /** Resolves to false when nothing is left. */
  async #embedBatch(): Promise<boolean> {
    const vault = this.#vault
    if (!vault.isWhole) return true
    const pieces = this.#withCutter(vault, (store, cutter) => {
      this.progress = { stage: 'embedding', done: store.count('vectors'), total: store.count('pieces') }
      return cutter.isDone ? cutter.takeUnembedded(BATCH_PIECES) : undefined
    })
    if (!pieces?.length) return !pieces
    const texts = pieces.map(({ text }) => text)
    const vectors = await this.#embedder.embed(texts, 'document')
    this.#fault = vectors.includes(undefined) ? 'The endpoint refuses some of their text.' : undefined
    if (!this.#home.use(vault, (store) => store.fits(vectors.find(Boolean)?.length ?? store.sketches.dimensions))) {
      // Each change throws all vectors away, so two models behind one name would keep this going for ever.
      if (this.#hasResized) throw new Error("The length of the endpoint's vectors keeps changing. Serve one model.")
      this.#hasResized = true
    }
    this.#home.use(vault, (store) =>
      store.write(() => {
        vectors.forEach((vector, at) => {
          if (vector) store.putVector(pieces[at]!.key, quantise(vector))
        })
      }),
    )
    return true
  }
}
