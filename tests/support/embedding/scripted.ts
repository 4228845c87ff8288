import { json } from 'node:stream/consumers'
import { serveLoopback } from '../loopback.ts'

const TOPICS = [/car|automobile|vehicle/g, /dog|puppy|hound/g, /money|budget|cash/g, /rain|storm|weather/g]

/** An embeddings endpoint on loopback whose model knows a few synonyms. Set `fault` to answer in its place. */
export async function scriptedEndpoint() {
  const { origin, close } = await serveLoopback(async (request, response) => {
    const { input } = await json(request)
    endpoint.requests.push({ url: request.url, headers: request.headers, input })
    if (await endpoint.fault?.(response, input)) return
    const data = input.map((text, index) => {
      const counts = TOPICS.map((topic) => text.toLowerCase().match(topic)?.length ?? 0)
      return { index, embedding: [...counts, Number(!counts.some(Boolean)), ...Array(endpoint.padding).fill(0)] }
    })
    response.end(JSON.stringify({ data: data.reverse() }))
  })
  const endpoint = {
    url: `${origin}/v1`,
    requests: [],
    padding: 0,
    fault: undefined,
    /** The pieces of notes that were sent since this was last called. */
    takePieces: () => endpoint.requests.splice(0).flatMap(({ input }) => input.filter((text) => text.includes('\n'))),
    close,
    [Symbol.dispose]: close,
  }
  return endpoint
}
