import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'

/** The events in the logs of the DSH home `home`. */
export function readLog(home: string) {
  return globSync('sessions/*/session-*/session.jsonl.zstd', { cwd: home })
    .flatMap((file) => decompress(readFileSync(join(home, file))).split('\n'))
    .filter(Boolean)
    .map((line) => JSON.parse(line))
}

/** Each logged tool result: the model's text, and `meta` or `error`. */
export function toolResults(home: string) {
  return readLog(home)
    .filter(({ type }) => type === 'tool/result')
    .map(({ data: { message, meta, error } }) => ({ text: message.content[0].content[0].text, meta, error }))
}

/** DSH appends a frame per write, and Node decodes only one at a time. */
function decompress(frames: Buffer): string {
  const parts = []
  for (let start = 0; start < frames.length; ) {
    const { buffer, engine } = zstdDecompressSync(frames.subarray(start), { info: true })
    parts.push(buffer)
    start += engine.bytesWritten
  }
  return Buffer.concat(parts).toString()
}
