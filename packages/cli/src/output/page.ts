import { remarks } from '@dsh-search/search/presentation'
import { EXIT } from '../exit.ts'
import type { Options } from '../flags.ts'
import type { Answer } from '../session.ts'
import { print, printJson, printRemarks } from './print.ts'

interface Page {
  readonly lines: readonly string[]
  /** What to say after the lines, beside the tool's own remarks. */
  readonly footer: readonly string[]
}

/** Prints a list of results, and sets the exit code by whether it is empty. */
export function printPage({ value, text }: Answer<Parameters<typeof remarks>[0]>, page: Page, { json }: Options): void {
  const isEmpty = page.lines.length === 0
  process.exitCode = isEmpty ? EXIT.nothing : EXIT.found
  if (json) printJson(value)
  else {
    print(page.lines)
    // The first line of the tool's text says why there is nothing.
    printRemarks([...(isEmpty ? text.split('\n', 1) : page.footer), ...remarks(value)])
  }
}

export function nextPage(shown: number, total: number, offset = 0): string[] {
  const next = offset + shown
  return next < total ? [`${total - next} more: use --offset ${next}, or a higher --limit.`] : []
}
