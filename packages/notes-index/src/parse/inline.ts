import { unescape as percentDecode } from 'node:querystring'

/** The tags and links found so far, each as typed. */
export interface References {
  readonly tags: Set<string>
  readonly wikilinks: Set<string>
  readonly links: Set<string>
}

/** Every repeat is bounded or cannot be re-entered, so that a scan takes linear time. The first three hide the rest. */
const INLINE = new RegExp(
  [
    String.raw`(?<!\x60)(\x60{1,20})(?!\x60)[^]{1,20000}?(?<!\x60)\1(?!\x60)`,
    String.raw`\\[\[#\x60]`,
    '<[a-zA-Z/!][^<>]{0,2000}>',
    String.raw`(#?)\[\[([^\[\]\n]{1,1000})\]\]`,
    String.raw`(?:\]\(|^\[[^\^\[\]\n]{1,200}\]: *)(<[^<>\n]{1,1000}>|(?:[^()\[\n]|\([^()\n]{0,100}\)){1,1000})`,
    String.raw`#(?<=(?:^|[\s，。、；：！？（])[*=~]{0,3}#)((?:[\w/-]|[^\0-\x7f\s，。、；：！？（）【】《》「」『』〈〉«»“”‘’…—–～]){1,200})`,
  ].join('|'),
  'gm',
)
const MAY_HOLD_REFERENCE = /#|\[\[|\][(:]/
const EXTERNAL = /^(?:[a-z][a-z\d+.-]*:|\/\/)/i

function withoutLabel(inside: string): string {
  return inside.replace(/\\?\|.*/s, '').trim()
}

/** Adds the `#tags`, `[[wikilinks]]` and local Markdown links that stand outside code spans and HTML tags. */
export function scanInline(text: string, { tags, wikilinks, links }: References): void {
  if (!MAY_HOLD_REFERENCE.test(text)) return
  for (const [, , hash, inside, destination, tag] of text.matchAll(INLINE)) {
    if (tag && !/^[\p{N}/-]+$/u.test(tag)) tags.add(tag)
    if (inside) {
      if (hash) tags.add(inside)
      // Logseq pages may be called "C#" or "C# tips", where no heading follows.
      wikilinks.add(
        withoutLabel(inside)
          .replace(/#(?=\S).*/, '')
          .trim(),
      )
    }
    if (destination) {
      const target = destination.replace(/^<|>$|\s["'].*/g, '').trim()
      if (!EXTERNAL.test(target))
        links.add(percentDecode(target.replace(/[#?].*/, '').replace(/\\([ ()_])?/g, (_, escaped = '/') => escaped)))
    }
  }
}

/** A heading or alias without its link and emphasis marks. */
export function plainText(markdown: string): string {
  if (!/[[*`\n]/.test(markdown)) return markdown
  return markdown
    .replace(/\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]|!?\[([^[\]]*)\]\([^()]*\)/g, '$1$2')
    .replace(/(\*\*|`)(\S.*?)\1/g, '$2')
    .replaceAll('\n', ' ')
    .trim()
}
