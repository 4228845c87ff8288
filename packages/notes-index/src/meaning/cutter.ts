import type { Entry } from '../store/catalog.ts'
import type { Vault } from '../sync/vault.ts'
import type { CutNote } from './nearest.ts'
import { type Piece, piecesOf } from './pieces.ts'
import type { VectorStore } from './vector-store.ts'

/** The longest that cutting holds up a call. */
const TURN_MS = 20
/** Raise this whenever `piecesOf` changes. Notes are then cut again, and the pieces that differ are embedded. */
const CUT_VERSION = 1
const BOM_BYTES = 3

/** A stamp that cannot be trusted (see `stampToKeep`) holds only for its own entry. */
function stampOf({ id, size, mtimeMs, ctimeMs }: Entry): string {
  return `${CUT_VERSION} ${size} ${mtimeMs} ${ctimeMs < 0 ? -id : ctimeMs}`
}

/** Brings the store's pieces in line with one state of a vault, a turn at a time. It calls no endpoint. */
export class Cutter {
  /** The notes whose pieces are known so far. */
  readonly notes: CutNote[] = []
  readonly #vault: Vault
  readonly #store: VectorStore
  readonly #version: number
  readonly #cuts: unknown
  readonly #awaitsDocuments: boolean
  readonly #uncut: Entry[] = []
  #isDone = false
  #unembedded?: Iterator<Piece>

  constructor(vault: Vault, store: VectorStore) {
    this.#vault = vault
    this.#store = store
    this.#version = vault.store.catalog.version
    this.#cuts = store.cuts
    this.#awaitsDocuments = vault.documents.isBusy
    for (const entry of vault.store.catalog.byId) {
      if (!entry) continue
      const cut = store.cuts.get(entry.path)
      if (cut?.stamp === stampOf(entry)) this.notes.push({ entry, places: cut.places })
      else this.#uncut.push(entry)
    }
  }

  /** Whether neither has changed since this was made, but through it. */
  isFor(vault: Vault, store: VectorStore): boolean {
    const isSameState =
      vault.store.catalog.version === this.#version && vault.documents.isBusy === this.#awaitsDocuments
    return vault === this.#vault && isSameState && store.cuts === this.#cuts
  }

  get isDone(): boolean {
    return this.#isDone
  }

  /** Returns `isDone`. */
  turn(): boolean {
    const store = this.#store
    store.write(() => {
      if (!this.isFor(this.#vault, store)) return
      for (const end = performance.now() + TURN_MS; this.#uncut.length > 0 && performance.now() < end; ) {
        const entry = this.#uncut.pop()!
        const pieces = this.#piecesOf(entry)
        if (pieces) this.notes.push({ entry, places: store.putCut(entry.path, stampOf(entry), pieces).places })
      }
      // Until every note and document is cut, a piece that seems unused may only have moved.
      if (this.#uncut.length > 0) return
      this.#isDone = true
      if (this.#awaitsDocuments) return
      const { files } = this.#vault.store.catalog
      store.sweep([...store.cuts.keys().filter((path) => files.get(path)?.problem !== null)])
    })
    return this.#isDone
  }

  countEmbedded(): number {
    return this.notes.reduce((count, note) => count + Number(this.#isEmbedded(note)), 0)
  }

  /** Up to `count` distinct pieces that have no vector. A piece is given once, unless `rewind` is called. */
  takeUnembedded(count: number): Piece[] {
    this.#unembedded ??= this.#findUnembedded()
    const pieces = new Map<string, Piece>()
    while (pieces.size < count) {
      const { done, value } = this.#unembedded.next()
      if (done) break
      pieces.set(value.key, value)
    }
    return [...pieces.values()]
  }

  rewind(): void {
    this.#unembedded = undefined
  }

  #isEmbedded({ places }: CutNote): boolean {
    return places.every((place) => this.#store.sketches.has(place[0]))
  }

  *#findUnembedded(): Generator<Piece> {
    const store = this.#store
    for (const note of this.notes) {
      if (this.#isEmbedded(note)) continue
      for (const piece of this.#piecesOf(note.entry) ?? []) {
        const id = store.idOf(piece.key)
        if (id !== undefined && !store.sketches.has(id)) yield piece
      }
    }
  }

  /** `undefined` if the note cannot be read just now. */
  #piecesOf(entry: Entry): Piece[] | undefined {
    const text = this.#vault.text(entry)
    const outline = this.#vault.store.outline(entry)
    return outline && (text || entry.size <= BOM_BYTES) ? piecesOf(entry.path, text, outline) : undefined
  }
}
