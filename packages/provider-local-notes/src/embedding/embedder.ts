import type { Context } from '@deepseek-ai/cordis'
import type { Embedder } from '@dsh-search/notes-index'
import type { EmbeddingConfig } from '../config.ts'
import { Endpoint, Refusal } from './endpoint.ts'

/** A search waits this long for its query's vector. A batch of notes may need a model to load first. */
const TIMEOUT_MS = { query: 3000, document: 120_000 }
/** A text this short is not refused for its length. */
const MIN_HALVED_LENGTH = 100

type Vector = Float32Array | undefined

function meanOf(first: Float32Array, second: Float32Array): Float32Array {
  const [firstLength, secondLength] = [Math.hypot(...first), Math.hypot(...second)]
  return first.map((value, at) => value / firstLength + (second[at] ?? 0) / secondLength)
}

/** Embeds through an endpoint. A text that is too long for it is embedded in halves, so that none of it is lost. */
export class HttpEmbedder implements Embedder {
  readonly id: string
  readonly #prefixes: Record<keyof typeof TIMEOUT_MS, string>
  readonly #endpoint: Endpoint

  constructor(ctx: Context, config: EmbeddingConfig) {
    this.#prefixes = { query: config.queryPrefix ?? '', document: config.documentPrefix ?? '' }
    this.#endpoint = new Endpoint(ctx, config)
    this.id = JSON.stringify([config.model, this.#prefixes.document])
  }

  async embed(texts: readonly string[], use: 'query' | 'document'): Promise<Vector[]> {
    const send = (texts: readonly string[]): Promise<Float32Array[]> =>
      this.#endpoint.embed(
        texts.map((text) => (this.#prefixes[use] + text).toWellFormed()),
        TIMEOUT_MS[use],
      )
    let probe: Promise<unknown> | undefined
    const embed = async (texts: readonly string[]): Promise<Vector[]> => {
      try {
        return await send(texts)
      } catch (error) {
        if (!(error instanceof Refusal)) throw error
      }
      // If even one word is refused, the fault is not in the texts.
      probe ??= send(['hello'])
      await probe
      const inHalves = async (first: readonly string[], second: readonly string[]): Promise<Vector[]> => [
        ...(await embed(first)),
        ...(await embed(second)),
      ]
      if (texts.length > 1) return inHalves(texts.slice(0, texts.length >> 1), texts.slice(texts.length >> 1))
      const [text = ''] = texts
      if (text.length < MIN_HALVED_LENGTH) return [undefined]
      const [first, second] = await inHalves([text.slice(0, text.length >> 1)], [text.slice(text.length >> 1)])
      return [first && second ? meanOf(first, second) : (first ?? second)]
    }
    return embed(texts)
  }

  close(): Promise<void> {
    return this.#endpoint.close()
  }
}
