import { unescape as percentDecode } from 'node:querystring'
import { MONTHS } from './dates.ts'

const JOURNAL = /(?:^|\/)journals\/(\d{4})_(0[1-9]|1[0-2])_(\d\d)\.md$/

/** Logseq writes a page's `/` as `___`, and other reserved characters in percent form. */
export function pageName(fileName: string): string {
  return fileName.replace(/(?<=.)___(?=.)/g, '/').replace(/%[2-7][\dA-F]/g, (code) => percentDecode(code))
}

/** What links call a journal by default, as in `sep 3rd, 2026`. Empty for any other note. */
export function journalName(path: string): string {
  const [, year, month, day] = JOURNAL.exec(path)?.map(Number) ?? []
  if (!month || !day) return ''
  const suffix = (Math.floor(day / 10) !== 1 && ['th', 'st', 'nd', 'rd'][day % 10]) || 'th'
  return `${MONTHS[month - 1]} ${day}${suffix}, ${year}`
}
