import type { Dispatcher } from 'undici'
import { HttpError } from './errors.ts'

/** Far above any page of results, and small enough to parse without stalling the host. */
export const MAX_BODY_BYTES = 8 * 1024 * 1024

/** zlib's functions, by Content-Encoding. It loads on first use, which keeps it out of the host's boot. */
const DECOMPRESSORS = new Map<string, 'gunzip' | 'brotliDecompress' | 'inflate'>([
  ['gzip', 'gunzip'],
  ['br', 'brotliDecompress'],
  ['deflate', 'inflate'],
])

export const ACCEPT_ENCODING = [...DECOMPRESSORS.keys()].join(', ')

function tooLarge(where: string): HttpError {
  return new HttpError(
    `The reply from ${where} is over the limit of ${MAX_BODY_BYTES / 2 ** 20} MB.`,
    'RESPONSE_TOO_LARGE',
  )
}

/** The reply's text. It stops reading, or decompressing, at the limit. */
export async function readText({ body, headers }: Dispatcher.ResponseData, where: string): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of body as AsyncIterable<Buffer>) {
    size += chunk.length
    if (size > MAX_BODY_BYTES) throw tooLarge(where)
    chunks.push(chunk)
  }
  const bytes = await decompress(Buffer.concat(chunks), String(headers['content-encoding'] || 'identity'), where)
  const charset = /charset="?([\w-]+)/i.exec(String(headers['content-type']))?.[1]
  // JSON is UTF-8 whatever the label says, but older servers do send the charset that they name, such as GBK.
  for (const encoding of ['utf-8', charset]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes)
    } catch {}
  }
  throw new HttpError(`The reply from ${where} is neither UTF-8 nor in a charset that it names.`, 'BAD_RESPONSE')
}

async function decompress(bytes: Buffer, encoding: string, where: string): Promise<Buffer> {
  if (encoding === 'identity') return bytes
  const name = DECOMPRESSORS.get(encoding.toLowerCase())
  if (!name) throw new HttpError(`The reply from ${where} has an unknown Content-Encoding.`, 'BAD_RESPONSE')
  const [{ promisify }, zlib] = await Promise.all([import('node:util'), import('node:zlib')])
  const run = promisify<Buffer, { maxOutputLength: number }, Buffer>(zlib[name])
  return run(bytes, { maxOutputLength: MAX_BODY_BYTES }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(where)
    throw new HttpError(`The reply from ${where} is not valid ${encoding}.`, 'BAD_RESPONSE')
  })
}
