/** Finds the lines of ascending offsets in one pass over a text. Lines count from 0. */
export class LineCursor {
  line = -1
  start = 0
  /** The offset of the line's `\n`, or the text's length. */
  end = -1
  readonly #text: string

  constructor(text: string) {
    this.#text = text
  }

  moveTo(offset: number): void {
    while (this.end < offset) {
      this.line++
      this.start = this.end + 1
      const end = this.#text.indexOf('\n', this.start)
      this.end = end < 0 ? this.#text.length : end
    }
  }
}
