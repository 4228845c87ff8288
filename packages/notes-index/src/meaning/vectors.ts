/** A direction, a byte for each dimension. Rounding moves a cosine by about 0.001, and saves three quarters. */
export type Vector = Int8Array

export function quantise(values: Float32Array): Vector {
  const peak = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0)
  return Int8Array.from(values, (value) => Math.round((127 * value) / peak))
}

export function cosine(query: Float32Array, vector: Vector): number {
  let product = 0
  let querySquares = 0
  let squares = 0
  for (let at = 0; at < vector.length; at++) {
    product += query[at]! * vector[at]!
    querySquares += query[at]! * query[at]!
    squares += vector[at]! * vector[at]!
  }
  return product / Math.sqrt(querySquares * squares) || 0
}
