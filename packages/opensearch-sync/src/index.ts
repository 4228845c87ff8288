export { pushNotes } from './push.ts'
export type { Problem, PushOptions, PushProgress, PushReport } from './types.ts'
