import type { ParsedNote } from '../parse/types.ts'
import { fileName } from '../walk/file-names.ts'
import { fold } from './fold.ts'

/*
 * Whatever notes are selected by is a term of the index too, so a filter, a name or a backlink is one look-up. Keys
 * start with `@`, as no word does.
 */

export type KeyKind = 'tag' | 'folder' | 'property' | 'name' | 'link' | 'has'

/** The characters that FTS5 would split a key at move to the private use area. */
const SHIFT = 0xe000

export function keyOf(kind: KeyKind, value: string): string {
  const escaped = fold(value).replace(/[\0- "'\x7f]/g, (character) =>
    String.fromCharCode(character.charCodeAt(0) + SHIFT),
  )
  return `@${kind}:${escaped}`
}

/** The folded value that a key was made from. */
export function valueOfKey(key: string): string {
  return key
    .slice(key.indexOf(':') + 1)
    .replace(/[\ue000-\ue07f]/g, (character) => String.fromCharCode(character.charCodeAt(0) - SHIFT))
}

function unbracket(text: string): string {
  return text.trim().replace(/^\[\[(.*)\]\]$/s, '$1')
}

export function tagName(typed: string): string {
  return unbracket(fold(typed).trim().replace(/^#/, '')).replace(/\/$/, '')
}

export function propertyKey(name: string, value?: string): string {
  return keyOf('property', value === undefined ? name.trim() : `${name.trim()}=${unbracket(value)}`)
}

/** Links are keyed by the last part of their target, which is all that they must share with a note's name. */
export function linkKey(target: string): string {
  return keyOf('link', fileName(target).trim())
}

/** Deeper than folders or tags go. Without a bound, the parents of a long tag take quadratic space. */
const MAX_PARENTS = 100

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
function withParents(path: string): string[] {
  return [...Array.from(path.matchAll(/\//g).take(MAX_PARENTS), ({ index }) => path.slice(0, index)), path]
}

export function keysOf(path: string, { outline, properties }: ParsedNote): string[] {
  return [
    ...withParents(path)
      .slice(0, -1)
      .map((folder) => keyOf('folder', folder)),
    ...outline.tags.flatMap(withParents).map((tag) => keyOf('tag', tag)),
    ...outline.names.map((name) => keyOf('name', name)),
    ...[...outline.wikilinks, ...outline.links].map(linkKey),
    ...[...properties].flatMap(([name, values]) => [
      propertyKey(name),
      ...values.map((value) => propertyKey(name, value)),
    ]),
    ...(['open', 'done'] as const).flatMap((state) => (outline.tasks[state].length > 0 ? keyOf('has', state) : [])),
    ...(outline.unclearDate ? [keyOf('has', 'unclear date')] : []),
  ]
}
