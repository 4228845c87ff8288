export { NotesError, type NotesErrorCode } from './errors.ts'
export { NotesIndex } from './notes-index.ts'
export type * from './types.ts'
