import { unitsOf } from './words.ts'

type Fold = (text: string) => string

const NON_ASCII = /[^\0-\x7f]/
/** What may combine with the character before it, or is half of one. */
const DEPENDENT = /[\p{M}\p{Cs}\u1160-\u11ff]/u
/** In the table: the character must be folded in its context. A real U+FFFF is too, which does no harm. */
const IN_CONTEXT = 0xffff

/**
 * A faster form of `fold`, which must lower ASCII. Nearly every character folds to one character whatever stands
 * around it, so a table does the work, and `fold` itself sees only the stretches of text where that is not so.
 */
export function shortcut(fold: Fold): Fold {
  /** By code unit, filled in as characters are met. */
  const table = new Uint16Array(0x10000)

  const learn = (unit: number): number => {
    const character = String.fromCharCode(unit)
    const folded = fold(character)
    const isPlain = unit > 0 && folded.length === 1 && !DEPENDENT.test(character + folded)
    table[unit] = isPlain ? folded.charCodeAt(0) : IN_CONTEXT
    return table[unit]!
  }

  return (text) => {
    if (!NON_ASCII.test(text)) return text.toLowerCase()
    const units = unitsOf(text)
    const bytes = Buffer.from(units.buffer, units.byteOffset, units.byteLength)
    let result = ''
    let copied = 0
    for (let at = 0; at < units.length; at++) {
      const folded = table[units[at]!] || learn(units[at]!)
      if (folded !== IN_CONTEXT) {
        units[at] = folded
        continue
      }
      const start = Math.max(copied, at - 1)
      while (at < units.length && (table[units[at]!] || learn(units[at]!)) === IN_CONTEXT) at++
      result += bytes.toString('utf16le', 2 * copied, 2 * start) + fold(text.slice(start, at))
      copied = at--
    }
    return result + bytes.toString('utf16le', 2 * copied)
  }
}
