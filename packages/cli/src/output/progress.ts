import { createRequire } from 'node:module'
import type { Context } from '@deepseek-ai/cordis'
import type { IndexProgress } from '@dsh-search/search'
import type { SingleBar } from 'cli-progress'

type Show = (label: string, progress: IndexProgress) => void

/** Runs `work`. If it indexes for long, or calls `show`, a bar is drawn on the terminal, and erased before this returns. */
export async function withProgress<Result>(ctx: Context, work: (show: Show) => Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return work(() => {})
  let bar: SingleBar | undefined
  const show: Show = (label, { done, total }) => {
    bar ??= startBar(label, total)
    bar.setTotal(total)
    bar.update(done, { work: label })
  }
  const stopListening = ctx.on('search/index-progress', (progress) =>
    show(progress.stage ? 'Embedding' : 'Indexing', progress),
  )
  try {
    return await work(show)
  } finally {
    stopListening()
    bar?.stop()
  }
}

/** It changes no mode of the terminal, so Ctrl-C leaves nothing to restore. */
function startBar(label: string, total: number): SingleBar {
  const { SingleBar, Presets }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress')
  const format = '{work} {bar} {percentage}% {value}/{total}'
  const bar = new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic)
  bar.start(total, 0, { work: label })
  return bar
}
