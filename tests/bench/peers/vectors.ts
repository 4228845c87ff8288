import { piecesOf } from '../../../packages/notes-index/src/meaning/pieces.ts'
import { parseNote } from '../../../packages/notes-index/src/parse/note.ts'
import { readText } from '../../../packages/notes-index/src/read/text.ts'
import type { Embedding } from '../../support/embedding/index.ts'
import { notePaths, type Searcher } from './searcher.ts'

/** Vectors of length 1. */
export async function embed({ url, model }: Embedding, input: string[]): Promise<Float32Array[]> {
  const { data } = await (await fetch(url, { method: 'POST', body: JSON.stringify({ model, input }) })).json()
  return data.map(({ embedding }: { embedding: number[] }) => {
    const length = Math.hypot(...embedding)
    return Float32Array.from(embedding, (value) => value / length)
  })
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at]
  return sum
}

/** The texts of a note's pieces, as dsh-search cuts them. */
export function pieceTexts(root: string, path: string): string[] {
  const text = readText(`${root}/${path}`)
  return piecesOf(path, text, parseNote(path, text).outline).map(({ text }) => text)
}

/** Vectors alone: each note by the exact cosine of its nearest piece. */
export async function openVectors(root: string, embedding: Embedding): Promise<Searcher> {
  const notes: { path: string; vectors: Float32Array[] }[] = []
  for (const path of notePaths(root)) notes.push({ path, vectors: await embed(embedding, pieceTexts(root, path)) })
  return {
    async search(query, limit) {
      const [asked] = await embed(embedding, [query])
      return notes
        .map(({ path, vectors }) => ({ path, cosine: Math.max(-1, ...vectors.map((vector) => dot(vector, asked))) }))
        .sort((a, b) => b.cosine - a.cosine)
        .slice(0, limit)
        .map(({ path }) => path)
    },
    async [Symbol.asyncDispose]() {},
  }
}
