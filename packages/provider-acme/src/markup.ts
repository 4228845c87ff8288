import htmlTags from 'html-tags'
import { Parser } from 'htmlparser2'

const TAGS = new Set<string>([...htmlTags, 'font', 'center', 'tt', 'strike', 'big'])
const INLINE = new Set(
  'a abbr b big cite code del em font i ins kbd mark q s small span strike strong sub sup time tt u var wbr'.split(' '),
)
const HIDDEN = new Set(['script', 'style', 'template'])

/** Many servers send plain text, in which `List<String>`, `a<b` and `?a=1&copy=2` are not markup. */
function escapeStrays(html: string): string {
  return html
    .replace(/&(?!#?\w+;)/g, '&amp;')
    .replace(/<(?!!--|!doctype)(?:\/?([a-z][a-z\d]*)(?:[\s/][^<>]*)?>)?/gi, (tag, name?: string) =>
      name && TAGS.has(name.toLowerCase()) ? tag : `&lt;${tag.slice(1)}`,
    )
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

/** One line of text, without tags, entities or control characters. */
export function toText(html: string): string {
  return (/[<&]/.test(html) ? stripMarkup(html) : html).replace(/[\s\p{Cc}]+/gu, ' ').trim()
}
