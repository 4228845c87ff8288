export type NotesErrorCode = 'ROOT_UNAVAILABLE' | 'INDEX_BUILDING' | 'NOTE_NOT_FOUND' | 'NOTE_AMBIGUOUS'

/** A failure that the caller can act on. */
export class NotesError extends Error {
  readonly code: NotesErrorCode

  constructor(message: string, code: NotesErrorCode) {
    super(message)
    this.code = code
  }
}

/** The `code` of a failed system call, such as `ENOENT`. */
export function errno(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code
}

/** Whether a system call failed because its path does not exist. */
export function isMissing(error: unknown): boolean {
  return errno(error) === 'ENOENT' || errno(error) === 'ENOTDIR'
}

/** The reason to give for a file or folder whose reading threw `error`. */
export function cannotRead(error: unknown): string {
  return `cannot be read (${errno(error) ?? error})`
}
