import { type TokenVisitor, termOf, tokenise } from './words.ts'

interface Term {
  readonly text: string
  count: number
  /** Of a CJK character: the pairs that it ends, by their first character. */
  pairs?: Map<number, Term>
}

/** Remembered terms spare stemming and allocation. Past this many they are forgotten, to bound memory. */
const MAX_REMEMBERED = 150_000

/** Counts terms: the stems of words, CJK characters, and pairs of adjacent CJK characters. */
export class TermCounter implements TokenVisitor {
  #byWord = new Map<string, Term>()
  #byStem = new Map<string, Term>()
  #byCharacter = new Map<number, Term>()
  #remembered = 0
  #counted: Term[] = []
  #weight = 1
  #length = 0

  /** Counts each term of the loosened `text` `weight` times. Returns its length in words and CJK characters. */
  add(text: string, weight = 1): number {
    this.#weight = weight
    this.#length = 0
    tokenise(text, this)
    return this.#length
  }

  /** Reports the counts and starts afresh. */
  drain(report: (term: string, count: number) => void): void {
    for (const term of this.#counted) {
      report(term.text, term.count)
      term.count = 0
    }
    this.#counted = []
    if (this.#remembered > MAX_REMEMBERED) {
      this.#byWord.clear()
      this.#byStem.clear()
      this.#byCharacter.clear()
      this.#remembered = 0
    }
  }

  word(word: string): void {
    this.#length++
    this.#count(this.#byWord.get(word) ?? this.#learnWord(word))
  }

  character(point: number, previous: number): void {
    this.#length++
    const single = this.#byCharacter.get(point) ?? this.#learn(this.#byCharacter, point, String.fromCodePoint(point))
    this.#count(single)
    if (!previous) return
    single.pairs ??= new Map()
    this.#count(
      single.pairs.get(previous) ?? this.#learn(single.pairs, previous, String.fromCodePoint(previous, point)),
    )
  }

  #count(term: Term): void {
    if (term.count === 0) this.#counted.push(term)
    term.count += this.#weight
  }

  #learnWord(slice: string): Term {
    // V8 keeps a whole note alive for a slice of 13 characters or more.
    const word = slice.length < 13 ? slice : Buffer.from(slice).toString()
    const stem = termOf(word)
    const term = this.#byStem.get(stem) ?? this.#learn(this.#byStem, stem, stem)
    this.#byWord.set(word, term)
    return term
  }

  #learn<Key>(terms: Map<Key, Term>, key: Key, text: string): Term {
    const term: Term = { text, count: 0, pairs: undefined }
    terms.set(key, term)
    this.#remembered++
    return term
  }
}
