import type { IndexProgress } from '@dsh-search/search'
import { count, fit, MAX_TEXT_LENGTH, oneLine, remarks } from '@dsh-search/search/presentation'
import type { NoteIndexValue, Status } from './schema.ts'

/** These bounds keep the report and one skipped file within the model's text. */
const MAX_PATH_LENGTH = 1000
const MAX_REASON_LENGTH = 200

const FRESHNESS = {
  watch: 'Edits are noticed as they happen.',
  walk: 'Edits are noticed by checking every file on each call.',
}

export function renderIndex(value: NoteIndexValue): string {
  if (value.kind === 'status') return renderStatus(value).text
  return `Indexing in the background as job ${value.jobId}. job_output gives its progress and report; job_kill stops it.`
}

/** The model's text, and the skipped files as it shows them. */
export function renderStatus(status: Status): { text: string; skipped: Status['skipped'] } {
  const { root, notes, location, bytes, freshness, notices } = status
  const total = status.skipped.length
  const head = [
    `The index is up to date: ${count(notes, 'note')} in ${oneLine(root, MAX_PATH_LENGTH)}`,
    `It takes ${size(bytes)} in ${location ? oneLine(location, MAX_PATH_LENGTH) : 'memory'}`,
    FRESHNESS[freshness],
    ...remarks({ notices }),
    total > 0 ? `${count(total, 'file')} could not be searched:` : 'No file was skipped.',
  ]
  const files = candidates(status.skipped)
  let skipped = files
  const text = fit(files, (shown) => {
    skipped = [...shown]
    const rest = shown.length < total ? [`${total - shown.length} more not shown.`] : []
    return [...head, ...shown.map(({ path, reason }) => `${path} (${reason})`), ...rest].join('\n')
  })
  return { text, skipped }
}

/** The leading files that would fill the text. `fit` drops items one by one, so it is not given thousands. */
function candidates(skipped: Status['skipped']): Status['skipped'] {
  const files = []
  let length = 0
  for (const { path, reason } of skipped) {
    const file = { path: oneLine(path, MAX_PATH_LENGTH), reason: oneLine(reason, MAX_REASON_LENGTH) }
    length += file.path.length + file.reason.length
    if (length > MAX_TEXT_LENGTH) break
    files.push(file)
  }
  return files
}

export function progressLine({ stage, done, total }: IndexProgress): string {
  return stage ? `Embedded ${done} of ${count(total, 'piece')}.` : `Read ${done} of ${count(total, 'file')}.`
}

function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`
}
