// Text from notes, servers and arguments passes through `clean` before it is printed.
import { styleText } from 'node:util'
import { oneLine } from '@dsh-search/search/presentation'

type Style = Parameters<typeof styleText>[0]

export const isTerminal = process.stdout.isTTY

/** `text` with a space for each control character, so that offsets into it still hold. */
export function clean(text: string): string {
  return oneLine(text, Infinity)
}

/** Cleans `text`, and colours it if stdout is a terminal and NO_COLOR is not set. */
export function paint(style: Style, text: string): string {
  return styleText(style, clean(text))
}

export function print(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`)
}

/** JSON leaves DEL and the C1 controls as they are, and a terminal obeys some of them. */
export function printJson(value: unknown): void {
  print([JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, (code) => `\\u00${code.charCodeAt(0).toString(16)}`)])
}

/** What qualifies a result goes to stderr, so that a pipe gets the result alone. */
export function printRemarks(lines: readonly string[]): void {
  for (const line of lines) process.stderr.write(`${styleText('dim', clean(line), { stream: process.stderr })}\n`)
}

export function printError(message: string): void {
  const label = styleText('red', 'error:', { stream: process.stderr })
  process.stderr.write(`${label} ${clean(message.trim().replaceAll('\n', ' '))}\n`)
}
