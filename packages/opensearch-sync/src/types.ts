export interface PushOptions {
  /** The server, without an index. */
  readonly url: string
  readonly index: string
  /** The name that the notes have in the index. By default their folder's, and then a likely mix-up is refused. */
  readonly vault?: string
  /** The URL that a hit links to, with `{path}` or `{page}`. */
  readonly link?: string
  /** The name of a credential that holds `user:password`. */
  readonly apiKeyEnv?: string
  /** The id of the notes provider, if there are several. */
  readonly provider?: string
  /** Reports what would change, and changes nothing. */
  readonly dryRun?: boolean
  readonly onProgress?: (progress: PushProgress) => void
}

/** In documents to write or delete. */
export interface PushProgress {
  readonly done: number
  readonly total: number
}

export interface Problem {
  readonly path: string
  readonly reason: string
}

/** The lists hold the paths of notes. */
export interface PushReport {
  readonly vault: string
  readonly added: readonly string[]
  readonly updated: readonly string[]
  readonly deleted: readonly string[]
  readonly unchanged: number
  /** Files and folders that the provider cannot read. Their documents, if any, stay as they are. */
  readonly skipped: readonly Problem[]
  /** Changes that were due and not made. The next push tries them again. */
  readonly failed: readonly Problem[]
}
