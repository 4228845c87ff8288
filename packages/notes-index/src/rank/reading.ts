import { loosen } from '../analyse/fold.ts'
import { LineCursor } from '../snippet/lines.ts'
import type { LineMatch, OpenNote } from '../snippet/open-note.ts'
import { SNIPPET_LENGTH } from '../snippet/snippet.ts'
import type { Locator, Occurrence } from './locate.ts'
import { WEIGHTS } from './weights.ts'

/** A passage is the part of a line that one snippet can show, with some context. */
const PASSAGE_LENGTH = SNIPPET_LENGTH - 60
/** Two words are neighbours across a space or a short word such as "of the". */
const MAX_GAP = 8

/** The path, front matter or Logseq's properties, and the title: what a note opens with before it says anything. */
const HEAD = /^.*(?:\n---\n(?:.*\n){0,200}?---.*|(?:\n(?:- )?[\w-]+::.*){0,200})(?:\n{1,5}# .*)?/
/** A hit shows the path and title anyway, so a line of the head is the snippet only if it matches clearly better. */
const HEAD_SHARE = 0.7

interface Passage extends LineMatch {
  /** The summed value of its distinct terms. */
  readonly value: number
  /** Whether it has more of the query than single characters of a longer word. */
  readonly hasWord: boolean
}

/** What opening a note shows about a query. Each part is worked out when it is first asked for. */
export class Reading {
  readonly note: OpenNote
  readonly #loose: string
  readonly #locator: Locator
  readonly #lastHeadLine: number
  #occurrences?: Occurrence[]
  #passages?: Passage[]

  constructor(note: OpenNote, locator: Locator) {
    this.note = note
    this.#loose = loosen(note.source)
    this.#locator = locator
    this.#lastHeadLine = HEAD.exec(this.#loose)![0].split('\n').length - 1
  }

  holdsLiteral(): boolean {
    return !this.#locator.literals(this.#loose).next().done
  }

  /** What to add to the note's score for having the query's terms together. */
  bonus(): number {
    const best = this.#allPassages().reduce((most, { value }) => Math.max(most, value), 0)
    return WEIGHTS.passage * best + WEIGHTS.closeness * this.#neighbourValue()
  }

  /** The best line, and then the other matching lines in order. */
  lines(): LineMatch[] {
    const passages = this.#allPassages()
    const literal = this.#literalLine()
    const worth = ({ line, value }: Passage): number => (line > this.#lastHeadLine ? value : value * HEAD_SHARE)
    // The path is the best line only when no line of text is as good.
    const best = passages.reduce<Passage | undefined>(
      (best, next) =>
        !best || worth(next) > worth(best) || (best.line === 0 && next.value === best.value) ? next : best,
      undefined,
    )
    const isBetterThanPath = best && best.line > 0 && best.value >= passages[0]!.value
    const first = (literal?.line === 0 && isBetterThanPath ? best : (literal ?? best)) ?? { line: 0, focus: [0, 0] }
    return [first, ...passages.filter(({ line, hasWord }) => hasWord && line !== first.line)]
  }

  /** The first line that holds the whole query, after the head if possible; else one that it starts on; else the path. */
  #literalLine(): LineMatch | undefined {
    const cursor = new LineCursor(this.#loose)
    let inHead: LineMatch | undefined
    let found: LineMatch | undefined
    for (const [start, end] of this.#locator.literals(this.#loose)) {
      cursor.moveTo(start)
      const match = {
        line: cursor.line,
        focus: [start - cursor.start, Math.min(end, cursor.end) - cursor.start],
      } as const
      if (cursor.line > this.#lastHeadLine && end <= cursor.end) return match
      if (cursor.line > 0 && end <= cursor.end) inHead ??= match
      if (!found?.line) found = match
    }
    return inHead ?? found
  }

  #allOccurrences(): Occurrence[] {
    this.#occurrences ??= this.#locator.occurrences(this.#loose)
    return this.#occurrences
  }

  /** The best passage of each line that has a term, by a window that slides over the occurrences. */
  #allPassages(): Passage[] {
    if (this.#passages) return this.#passages
    const { terms } = this.#locator
    const occurrences = this.#allOccurrences()
    const passages: Passage[] = []
    const cursor = new LineCursor(this.#loose)
    const inWindow = new Uint32Array(terms.length)
    let first = 0
    let sum = 0
    let words = 0
    for (const { start, end, term } of occurrences) {
      cursor.moveTo(start)
      for (const from = Math.max(cursor.start, start - PASSAGE_LENGTH); occurrences[first]!.start < from; first++) {
        const leaving = occurrences[first]!.term
        if (--inWindow[leaving]! === 0) sum -= terms[leaving]!.value
        if (terms[leaving]!.kind !== 'part') words--
      }
      if (inWindow[term]!++ === 0) sum += terms[term]!.value
      if (terms[term]!.kind !== 'part') words++
      // Rounded, so that the same terms tie however the sum was reached.
      const value = Math.fround(sum)
      const last = passages.at(-1)?.line === cursor.line ? passages.pop() : undefined
      const hasWord = words > 0 || Boolean(last?.hasWord)
      if (last && last.value >= value) passages.push(last.hasWord === hasWord ? last : { ...last, hasWord })
      else {
        const focus = [occurrences[first]!.start - cursor.start, end - cursor.start] as const
        passages.push({ line: cursor.line, focus, value, hasWord })
      }
    }
    this.#passages = passages
    return passages
  }

  #neighbourValue(): number {
    const { terms } = this.#locator
    const lastEnd = new Float64Array(terms.length).fill(Number.NEGATIVE_INFINITY)
    const followers = new Set<number>()
    for (const { start, end, term } of this.#allOccurrences()) {
      if (terms[term]!.kind !== 'word' || terms[term]!.isGuess) continue
      if (term > 0 && start - lastEnd[term - 1]! <= MAX_GAP) followers.add(term)
      lastEnd[term] = end
    }
    return [...followers].reduce((sum, term) => sum + (terms[term]!.value + terms[term - 1]!.value) / 2, 0)
  }
}
