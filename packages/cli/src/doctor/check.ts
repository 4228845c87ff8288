import { forPeople } from '../session.ts'

export interface Check {
  readonly subject: string
  /** `off` is not set up, which is no fault. */
  readonly state: 'ok' | 'off' | 'fault'
  /** Of a fault: what is wrong, and its fix. */
  readonly details: readonly string[]
}

export function fault(subject: string, error: unknown): Check {
  const { message, code } = error as Error & { code?: string }
  return { subject, state: 'fault', details: [forPeople(message, code) + (code ? ` (${code})` : '')] }
}
