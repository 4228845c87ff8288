import type { DatabaseSync, StatementSync } from 'node:sqlite'

/** A database's statements, each prepared once. */
export class Statements {
  readonly #database: DatabaseSync
  readonly #beforeTransaction?: () => void
  readonly #prepared = new Map<string, StatementSync>()

  /** `beforeTransaction` may throw to keep SQLite away from the file. */
  constructor(database: DatabaseSync, beforeTransaction?: () => void) {
    this.#beforeTransaction = beforeTransaction
    this.#database = database
  }

  get(source: string): StatementSync {
    if (!this.#database.isTransaction) this.#beforeTransaction?.()
    const statement = this.#prepared.get(source) ?? this.#database.prepare(source)
    this.#prepared.set(source, statement)
    return statement
  }

  /** Rolls back if `work` throws. */
  transaction<T>(begin: 'BEGIN' | 'BEGIN IMMEDIATE', work: () => T): T {
    this.get(begin).run()
    try {
      const result = work()
      this.get('COMMIT').run()
      return result
    } finally {
      if (this.#database.isTransaction) this.#database.exec('ROLLBACK')
    }
  }
}
