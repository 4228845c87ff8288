import * as v from 'valibot'
import type { T } from './texts.ts'

interface Running {
  readonly argsRaw: string
}

export interface Settled {
  readonly kind: 'tool-result'
  /** `null` when the call lies before the loaded part of the log. */
  readonly call: Running | null
  readonly content: readonly { readonly text?: string }[]
  readonly isError: boolean
  readonly error?: { readonly code: string }
  readonly meta?: unknown
}

/** What the slot `tool.call.toolview` gives a card. */
export interface CallProps {
  readonly block: Running | Settled
  /** Opens an absolute path in its default application, on the host's machine. */
  readonly openFile: (path: string) => void
  readonly t: T
}

const SUBJECT = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ query: v.optional(v.string()), note: v.optional(v.string()) }),
)

/** The query or the note that a call asks for. Empty while its arguments are still arriving. */
export function subjectOf(block: CallProps['block']): string {
  const args = v.safeParse(SUBJECT, ('kind' in block ? block.call : block)?.argsRaw)
  return args.success ? (args.output.query ?? args.output.note ?? '') : ''
}

export function textOf({ content }: Settled): string {
  return content.map(({ text }) => text ?? '').join('\n')
}

/** Whether the user stopped the call. DSH and the search each have their own codes for it. */
export function wasStopped({ error }: Settled): boolean {
  return /^interrupted$|ABORTED/.test(error?.code ?? '')
}
