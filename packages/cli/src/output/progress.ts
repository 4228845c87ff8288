import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@dsh-search/search'
import type { SingleBar } from 'cli-progress'

/** Runs `work`. If it indexes for long, a bar is drawn on the terminal, and erased before this returns. */
export async function withProgress<Result>(ctx: Context, work: () => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work()
  let bar: SingleBar | undefined
  const stopListening = ctx.on('search/index-progress', ({ stage, done, total }) => {
    bar ??= startBar(total)
    bar.setTotal(total)
    bar.update(done, { work: stage ? 'Embedding' : 'Indexing' })
  })
  try {
    return await work()
  } finally {
    stopListening()
    bar?.stop()
  }
}

/** It changes no mode of the terminal, so Ctrl-C leaves nothing to restore. */
function startBar(total: number): SingleBar {
  const { SingleBar, Presets }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress')
  const format = '{work} {bar} {percentage}% {value}/{total}'
  const bar = new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic)
  bar.start(total, 0, { work: 'Indexing' })
  return bar
}
