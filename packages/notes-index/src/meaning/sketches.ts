import type { Vector } from './vectors.ts'

function lengthOf(vector: Vector): number {
  let squares = 0
  for (let at = 0; at < vector.length; at++) squares += vector[at]! * vector[at]!
  return Math.sqrt(squares)
}

/**
 * One bit for each dimension of each vector, by piece id: whether it lies above the centre. That is enough to pick the
 * few hundred vectors that are worth comparing, in an eighth of the memory. Some models put all their vectors near one
 * direction, where plain signs would all be alike.
 */
export class Sketches {
  readonly dimensions: number
  readonly #centre: Float32Array
  readonly #width: number
  #bits = new Uint8Array(0)
  #isPresent = new Uint8Array(0)

  /** The centre is the mean of `sample`. */
  constructor(sample: readonly Vector[]) {
    this.dimensions = sample[0]?.length ?? 0
    this.#width = Math.ceil(this.dimensions / 8)
    this.#centre = new Float32Array(this.dimensions)
    for (const vector of sample) {
      const share = 1 / (lengthOf(vector) * sample.length || 1)
      for (let at = 0; at < this.dimensions; at++) this.#centre[at]! += vector[at]! * share
    }
  }

  has(id: number): boolean {
    return id < this.#isPresent.length && this.#isPresent[id] === 1
  }

  put(id: number, vector: Vector): void {
    if (id >= this.#isPresent.length) {
      const [bits, isPresent] = [this.#bits, this.#isPresent]
      this.#isPresent = new Uint8Array(Math.ceil(1.5 * id) + 1)
      this.#isPresent.set(isPresent)
      this.#bits = new Uint8Array(this.#isPresent.length * this.#width)
      this.#bits.set(bits)
    }
    this.#isPresent[id] = 1
    const [bits, centre, start, length] = [this.#bits, this.#centre, id * this.#width, lengthOf(vector)]
    for (let at = 0; at < centre.length; at++) {
      bits[start + (at >> 3)]! |= Number(vector[at]! > centre[at]! * length) << (at & 7)
    }
  }

  /** For each of `ids`, a positive number that is higher the nearer its vector is likely to be to `query`. */
  estimate(query: Float32Array, ids: readonly number[]): Float32Array {
    const [bits, width] = [this.#bits, this.#width]
    const table = this.#tableOf(query)
    const estimates = new Float32Array(this.#isPresent.length)
    for (const id of ids) {
      let sum = 1
      for (let at = 0, from = id * width; at < width; at++, from++) sum += table[(at << 8) | bits[from]!]!
      estimates[id] = sum
    }
    return estimates
  }

  /** For each byte of a sketch and each value of it: how much of the query its bits agree with. */
  #tableOf(query: Float32Array): Float32Array {
    const length = Math.hypot(...query)
    const table = new Float32Array(this.#width << 8)
    this.#centre.forEach((centre, at) => {
      const offset = query[at]! / length - centre
      for (let byte = 0; byte < 256; byte++) {
        if (Boolean(byte & (1 << (at & 7))) === offset > 0) table[((at >> 3) << 8) | byte]! += Math.abs(offset)
      }
    })
    return table
  }
}
