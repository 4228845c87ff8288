// The two forms of DSH's `ctx.jobs`, typed here because no one version of its package has both.

interface Outcome {
  readonly status: 'completed' | 'killed' | 'failed'
  readonly detail?: string
}

interface Hooks {
  cancel(): void
  readonly done: Promise<Outcome>
  /** DSH 0.1 pulls what is new since its last read. */
  readOutput?(): string
}

/** DSH 0.2 has it pushed. */
interface Output {
  append(text: string): void
  updateProgress(line: string): void
}

interface Agent {
  readonly id: string
}

export interface Jobs {
  /** Only in the form of DSH 0.1. */
  readonly onJobDone?: unknown
  start(spec: { kind: string; label: string; owner?: Agent | string; run(output: Output): Hooks }): string
}

interface Job {
  readonly kind: string
  readonly label: string
  readonly agent?: Agent
  /** Resolves to the job's report. Only the job's own end aborts `signal`. */
  work(signal: AbortSignal, onProgress: (line: string) => void): Promise<string>
}

/** Starts a job that `agent` owns, and returns its id. If the host refuses it, throws with no work begun. */
export function startJob(jobs: Jobs, { kind, label, agent, work }: Job): string {
  if (!jobs.onJobDone) return jobs.start({ kind, label, owner: agent?.id, run: (output) => run(work, output) })
  // Each progress line replaces the last, and the report replaces them all.
  let unread = ''
  const replace = (text: string): void => {
    unread = text
  }
  const readOutput = (): string => {
    const text = unread
    unread = ''
    return text
  }
  const output = { append: replace, updateProgress: replace }
  return jobs.start({ kind, label, owner: agent, run: () => ({ ...run(work, output), readOutput }) })
}

function run(work: Job['work'], output: Output): Hooks {
  const stop = new AbortController()
  const done = work(stop.signal, (line) => output.updateProgress(line)).then(
    (report): Outcome => {
      output.append(report)
      return { status: 'completed' }
    },
    (error: Error): Outcome =>
      stop.signal.aborted ? { status: 'killed' } : { status: 'failed', detail: error.message },
  )
  return { cancel: () => stop.abort(), done }
}
