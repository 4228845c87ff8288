import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { freePorts, spawnServer } from '../servers/process.ts'

export const ENGLISH = 'Xenova/all-MiniLM-L6-v2'
/** The same with 8-bit weights, which runs twice as fast. */
export const QUICK_ENGLISH = `${ENGLISH}:model_quantized`
export const MULTILINGUAL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2'

/** Python, the models and the cached vectors. Git ignores it. */
export const HOME = join(import.meta.dirname, '../../../.embeddings')
export const PYTHON = join(HOME, 'bin/python')
export const SERVER = join(import.meta.dirname, 'server.py')

export interface Embedding {
  readonly url: string
  readonly model: string
}

export const markerOf = (model: string) => join(HOME, `installed-${encodeURIComponent(model)}`)
export const hasModel = (model: string) => existsSync(markerOf(model))

/** Serves the installed models on loopback. Use it with `await using`. */
export async function startEmbeddings(cache = join(HOME, 'vectors.db')) {
  const [port] = await freePorts(1)
  const env = { HF_HOME: HOME, HF_HUB_OFFLINE: '1', OMP_WAIT_POLICY: 'PASSIVE' }
  const server = spawnServer(PYTHON, [SERVER, `${port}`, cache], { env })
  const url = `http://127.0.0.1:${port}/v1/embeddings`
  await server.ready(url)
  return { ...server, url }
}
