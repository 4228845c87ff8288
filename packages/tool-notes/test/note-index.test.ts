import * as fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { toMeta } from '../src/note-index/card.ts'
import { startJob } from '../src/note-index/job.ts'
import { renderIndex } from '../src/note-index/render.ts'

test('the text and meta stay bounded, and account for every skipped file', () => {
  const long = fc.nat(2000).map((length) => '😀'.repeat(length))
  const name = fc.oneof(fc.constant('a\nb'), long)
  fc.assert(
    fc.property(long, name, name, fc.integer({ min: 1, max: 5000 }), (root, path, reason, total) => {
      const skipped = Array(total).fill({ path, reason })
      const notices = [root, root]
      const value = { kind: 'status', root, location: root, notes: 1, bytes: 1, freshness: 'walk', skipped, notices }
      const [text, meta] = [renderIndex(value), toMeta(value)]
      const hidden = Number(/(\d+) more not shown\.$/.exec(text)?.[1] ?? 0)
      expect(text.length).toBeLessThan(8000)
      expect(text.isWellFormed()).toBe(true)
      expect(text.split('\n').filter((line) => line.endsWith(')')).length + hidden).toBe(total)
      expect([meta.skipped.length + hidden, meta.skippedCount]).toEqual([total, total])
      expect(JSON.stringify(meta).length).toBeLessThan(25_000)
    }),
    { seed: 1, numRuns: 30 },
  )
})

// The 0.2 jobs packages do not install, so this follows their types. The 0.1 form is also tested in the real host.
describe.for(['0.1', '0.2'])('a job on DSH %s', (version) => {
  const agent = { id: 'agent-1' }

  function start() {
    const work = Promise.withResolvers()
    const handle = { append: vi.fn(), updateProgress: vi.fn() }
    const job = { ...work, handle }
    const jobs = {
      ...(version === '0.1' && { onJobDone() {} }),
      start({ owner, run }) {
        Object.assign(job, { owner }, version === '0.1' ? run() : run(handle))
        return 'note-index-1'
      },
    }
    const run = (signal, onProgress) => {
      signal.onabort = () => work.reject(signal.reason)
      job.onProgress = onProgress
      return work.promise
    }
    startJob(jobs, { kind: 'note-index', label: 'Index', agent, work: run })
    return job
  }

  test('belongs to the agent, and gives its latest progress and then its report', async () => {
    const job = start()
    expect(job.owner).toBe(version === '0.1' ? agent : agent.id)
    job.onProgress('1 of 3')
    job.onProgress('2 of 3')
    if (version === '0.1') expect([job.readOutput(), job.readOutput()]).toEqual(['2 of 3', ''])
    else expect(job.handle.updateProgress).toHaveBeenLastCalledWith('2 of 3')
    job.resolve('Report')
    expect(await job.done).toEqual({ status: 'completed' })
    expect(version === '0.1' ? job.readOutput() : job.handle.append.mock.calls.join()).toBe('Report')
  })

  test('ends as killed when it is cancelled, and as failed, with the reason, when its work fails', async () => {
    const [killed, failed] = [start(), start()]
    killed.cancel()
    failed.reject(new Error('No folder.'))
    expect(await killed.done).toEqual({ status: 'killed' })
    expect(await failed.done).toEqual({ status: 'failed', detail: 'No folder.' })
  })
})
