import markdownIt, { type Token } from 'markdown-it'
import type { Heading } from './types.ts'

/** Enough to tell a heading from its neighbours. */
const MAX_HEADING_LENGTH = 200

// These two rules can take quadratic time. Without them, quotes and link definitions are read as paragraphs.
const markdown = markdownIt('commonmark').disable(['blockquote', 'reference'])

/** The headings outside code. */
export function parseHeadings(body: string): Heading[] {
  const tokens: Token[] = []
  markdown.block.parse(body, markdown, {}, tokens)
  return tokens.flatMap((token, at) =>
    token.type === 'heading_open'
      ? {
          line: token.map![0] + 1,
          level: Number(token.tag[1]),
          text: tokens[at + 1]!.content.slice(0, MAX_HEADING_LENGTH),
        }
      : [],
  )
}
