import { DatabaseSync } from 'node:sqlite'
import { Statements } from '../store/statements.ts'
import type { Piece } from './pieces.ts'
import { Sketches } from './sketches.ts'
import type { Vector } from './vectors.ts'

const BUSY_TIMEOUT_MS = 5000
/** Vectors enough to find their centre. */
const SAMPLE_SIZE = 1000

const SCHEMA = `
  PRAGMA auto_vacuum = FULL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT NOT NULL UNIQUE, stamp TEXT NOT NULL, places TEXT NOT NULL
  ) STRICT;
  CREATE TABLE IF NOT EXISTS pieces (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE IF NOT EXISTS vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT, piece INTEGER NOT NULL UNIQUE REFERENCES pieces ON DELETE CASCADE,
    vector BLOB NOT NULL
  ) STRICT;
`

/** Where a note has a piece. Notes with the same text share the piece, and so its vector. */
export type Place = readonly [piece: number, line: number, lastLine: number]

/** How one version of a note was cut. */
export interface Cut {
  readonly stamp: string
  readonly places: readonly Place[]
}

function vectorOf(blob: unknown): Vector {
  const { buffer, byteOffset, length } = blob as Uint8Array
  return new Int8Array(buffer, byteOffset, length)
}

/** The pieces of one folder's notes, and one model's vectors of them. After any error it must be closed. */
export class VectorStore {
  /** By path. It is replaced when another process has changed it. */
  cuts = new Map<string, Cut>()
  sketches = new Sketches([])
  readonly #database: DatabaseSync
  readonly #statements: Statements
  #dataVersion: unknown
  #cutsSeen = ''
  #lastVector = 0
  #sampled = 0

  constructor(file: string) {
    this.#database = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
    this.#statements = new Statements(this.#database)
    try {
      this.#database.exec(SCHEMA)
    } catch (error) {
      this.close()
      throw error
    }
  }

  /** Runs `work` on one state of the file, which `cuts` and `sketches` match. */
  read<T>(work: () => T): T {
    return this.#statements.transaction('BEGIN', () => {
      this.#followOtherProcesses()
      return work()
    })
  }

  /** The methods that change something must be called within `work`. */
  write(work: () => void): void {
    this.#statements.transaction('BEGIN IMMEDIATE', () => {
      this.#followOtherProcesses()
      work()
      this.#cutsSeen = this.#cutsSummary()
      this.#sketchNewVectors()
    })
  }

  putCut(path: string, stamp: string, pieces: readonly Piece[]): Cut {
    const add = this.#statements.get('INSERT INTO pieces (key) VALUES (?)')
    const places = pieces.map(
      ({ key, line, lastLine }): Place => [this.idOf(key) ?? Number(add.run(key).lastInsertRowid), line, lastLine],
    )
    this.#statements.get('REPLACE INTO notes VALUES (NULL, ?, ?, ?)').run(path, stamp, JSON.stringify(places))
    this.cuts.set(path, { stamp, places })
    return { stamp, places }
  }

  /** Deletes the notes at `paths`, and then every piece and vector that no note has. */
  sweep(paths: readonly string[]): void {
    for (const path of paths) {
      this.#statements.get('DELETE FROM notes WHERE path = ?').run(path)
      this.cuts.delete(path)
    }
    const ids: number[] = JSON.parse(this.#value('SELECT json_group_array(id) FROM pieces') as string)
    const isUsed = new Uint8Array(Number(this.#value('SELECT max(id) FROM pieces')) + 1)
    for (const { places } of this.cuts.values()) for (const place of places) isUsed[place[0]] = 1
    for (const id of ids) if (!isUsed[id]) this.#statements.get('DELETE FROM pieces WHERE id = ?').run(id)
  }

  /** It does nothing if the piece has gone. A vector of another length comes from another model, and ousts the rest. */
  putVector(key: string, vector: Vector): void {
    this.dropUnlike(vector.length)
    this.#statements.get('INSERT OR IGNORE INTO vectors SELECT NULL, id, ? FROM pieces WHERE key = ?').run(vector, key)
  }

  /** Starts an empty store with the vectors in `file`, if it can be read. The next sweep keeps those that are used. */
  inherit(file: string): void {
    if (this.count('pieces') > 0) return
    let source: DatabaseSync | undefined
    try {
      source = new DatabaseSync(file, { readOnly: true, timeout: BUSY_TIMEOUT_MS })
      for (const row of source.prepare('SELECT key, vector FROM vectors JOIN pieces ON piece = pieces.id').iterate()) {
        this.#statements.get('INSERT INTO pieces (key) VALUES (?)').run(row.key as string)
        this.putVector(row.key as string, vectorOf(row.vector))
      }
    } catch {
      // What is missing is embedded.
    } finally {
      source?.close()
    }
  }

  /** Deletes the vectors unless they have this many dimensions. */
  dropUnlike(dimensions: number): void {
    if (this.fits(dimensions)) return
    this.#database.exec('DELETE FROM vectors')
    this.sketches = new Sketches([])
    // Whoever went through the notes for missing vectors must start again.
    this.cuts = new Map(this.cuts)
  }

  fits(dimensions: number): boolean {
    return this.sketches.dimensions === 0 || this.sketches.dimensions === dimensions
  }

  idOf(key: string): number | undefined {
    return this.#value('SELECT id FROM pieces WHERE key = ?', key) as number | undefined
  }

  vector(piece: number): Vector {
    return vectorOf(this.#value('SELECT vector FROM vectors WHERE piece = ?', piece))
  }

  count(table: 'pieces' | 'vectors'): number {
    return this.#value(`SELECT count(*) FROM ${table}`) as number
  }

  close(): void {
    this.#database.close()
  }

  #value(source: string, ...parameters: (string | number)[]): unknown {
    return Object.values(this.#statements.get(source).get(...parameters) ?? {})[0]
  }

  #cutsSummary(): string {
    return `${this.#value('SELECT max(id) FROM notes')} ${this.#value('SELECT count(*) FROM notes')}`
  }

  #followOtherProcesses(): void {
    const version = this.#value('PRAGMA data_version')
    if (version === this.#dataVersion) return
    this.#dataVersion = version
    this.#sketchNewVectors()
    if (this.#cutsSummary() === this.#cutsSeen) return
    this.#cutsSeen = this.#cutsSummary()
    this.cuts = new Map()
    for (const { path, stamp, places } of this.#statements.get('SELECT * FROM notes').iterate()) {
      this.cuts.set(path as string, { stamp: stamp as string, places: JSON.parse(places as string) })
    }
  }

  #sketchNewVectors(): void {
    const count = this.count('vectors')
    const hasOnlyNew = count === 0 || Number(this.#value('SELECT min(id) FROM vectors')) > this.#lastVector
    // The first vectors come from a few notes, so the centre is found again each time that their number has doubled.
    if (hasOnlyNew || count > 2 * this.#sampled) {
      const sample = this.#statements
        .get('SELECT vector FROM pieces CROSS JOIN vectors ON piece = pieces.id ORDER BY key LIMIT ?')
        .all(SAMPLE_SIZE)
      this.sketches = new Sketches(sample.map(({ vector }) => vectorOf(vector)))
      this.#sampled = count
      this.#lastVector = 0
    }
    for (const row of this.#statements.get('SELECT * FROM vectors WHERE id > ?').iterate(this.#lastVector)) {
      this.sketches.put(row.piece as number, vectorOf(row.vector))
      this.#lastVector = row.id as number
    }
  }
}
