import htmlTags from 'html-tags'
import { Parser } from 'htmlparser2'

const TAGS = new Set<string>([...htmlTags, 'font', 'center', 'tt', 'strike', 'big'])
const INLINE = new Set(
  'a abbr b big cite code del em font i ins kbd mark q s small span strike strong sub sup time tt u var wbr'.split(' '),
)
const HIDDEN = new Set(['script', 'style', 'template'])
const BREAKS = new Set(['br', 'hr', 'wbr'])
/** Left open, these take the rest of the field with them. */
const SWALLOWING = new Set([...HIDDEN, 'textarea', 'title', 'iframe'])

const TAG = /<(\/?)([a-z][a-z\d]*)(?:[\s/][^<>]*)?>/gi
/** HTML that may never close a tag: the end tags are optional, or were cut off. */
const DOCUMENT_START = /^\s*<(?:!doctype|(?:html|body|div|p|ul|ol|li)(?:\s[^<>]*)?>[<\w])/i

interface Tag {
  readonly name: string
  readonly text: string
  readonly index: number
  /** It stands between spaces, as a word does. */
  readonly isSpaced: boolean
  isPaired: boolean
}

function findTags(html: string): Tag[] {
  const tags: Tag[] = []
  const unclosed = new Map<string, Tag[]>()
  for (const { 0: text, 1: slash, 2: spelling = '', index } of html.matchAll(TAG)) {
    const name = spelling.toLowerCase()
    if (!TAGS.has(name)) continue
    const isSpaced = html[index - 1] === ' ' && html[index + text.length] === ' '
    const tag = { name, text, index, isSpaced, isPaired: false }
    tags.push(tag)
    const open = unclosed.get(name) ?? []
    unclosed.set(name, open)
    if (!slash) open.push(tag)
    const opener = slash ? open.pop() : undefined
    // "between <head> and </head> tags" is prose.
    if (opener && !(opener.isSpaced && isSpaced)) opener.isPaired = tag.isPaired = true
  }
  return tags
}

/** Where the tags that are markup start. The others are words, as in "Why <input> loses focus". */
function findMarkup(html: string): Set<number> {
  const tags = findTags(html)
  // A pair of inline tags proves nothing about the rest: servers highlight plain text with them.
  const isDocument = DOCUMENT_START.test(html) || tags.some(({ name, isPaired }) => isPaired && !INLINE.has(name))
  const isMarkup = ({ name, text, index, isSpaced, isPaired }: Tag): boolean => {
    if (isPaired || BREAKS.has(name) || (name === 'img' && text.includes('='))) return true
    return isDocument && (SWALLOWING.has(name) ? html[index - 1] === '>' : !isSpaced || text.includes('='))
  }
  return new Set(tags.filter(isMarkup).map(({ index }) => index))
}

/** Many servers send plain text, in which `List<String>`, `a<b` and `?a=1&copy=2` are not markup. */
function escapeStrays(field: string): string {
  const html = field.replace(/&(?!#?\w+;)/g, '&amp;')
  const markup = findMarkup(html)
  const lastCommentEnd = html.lastIndexOf('-->')
  return html.replace(/<(!--|!doctype(?=[^<>]*>\s*<))?/gi, (start, declaration: string | undefined, index: number) => {
    const isMarkup = declaration === '!--' ? index < lastCommentEnd : declaration || markup.has(index)
    return isMarkup ? start : `&lt;${start.slice(1)}`
  })
}

function stripMarkup(html: string): string {
  let text = ''
  let hidden = 0
  const boundary = (name: string, step: number): void => {
    if (HIDDEN.has(name)) hidden += step
    if (!INLINE.has(name)) text += ' '
  }
  new Parser({
    onopentagname: (name) => boundary(name, 1),
    onclosetag: (name) => boundary(name, -1),
    ontext(part) {
      if (hidden === 0) text += part
    },
  }).end(escapeStrays(html))
  return text
}

/** One line of text, without control characters. */
export function toLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
}

/** One line of text, without markup or entities. */
export function toText(html: string): string {
  return toLine(/[<&]/.test(html) ? stripMarkup(html) : html)
}
