import { fold } from '../analyse/fold.ts'

export const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const YEAR = String.raw`(?<year>[12]\d{3})`
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`
const MONTH_NAME =
  '(?<![a-z])(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)'
const GAP = '[-/._, ]{1,3}'

const SPELLINGS = [
  String.raw`${YEAR}(?<gap>[-/_ ]|\. ?)(?<month>\d\d?)\k<gap>(?<day>\d\d?)`,
  String.raw`${YEAR} ?[年년] ?(?<month>\d\d?) ?[月월] ?(?<day>\d\d?)`,
  // A Zettelkasten id goes on with the time.
  String.raw`(?<year>(?:19|20)\d\d)(?<month>\d\d)(?<day>\d\d)(?:\d{4}|\d{6})?`,
  `${MONTH_NAME}${GAP}${DAY}${GAP}${YEAR}`,
  `${DAY}(?: of)?(?:${GAP})?${MONTH_NAME}(?:${GAP})?${YEAR}`,
  // As the `date` command prints it.
  String.raw`${MONTH_NAME}${GAP}${DAY} \d\d?:[\d:]{2,5}(?: [a-z+\d-]{2,8}){0,2} ${YEAR}`,
  `${YEAR}${GAP}${MONTH_NAME}${GAP}${DAY}`,
].map((spelling) => new RegExp(String.raw`(?<!\d)${spelling}(?!\d)`))

/** Day and month in either order. */
const YEAR_LAST = new RegExp(String.raw`(?<![\d.])(\d\d?)([-/._])(\d\d?)\2${YEAR}(?!\d)`)

const HAN_DATE = /[〇零○一二三四五六七八九]{4}年[一二三四五六七八九十]{1,2}月[一二三四五六七八九十]{1,3}/

function withDigits(hanDate: string): string {
  return hanDate
    .replace(/(?<=[年月])十/g, '一十')
    .replace(/十(?=月|$)|[零○]/g, '〇')
    .replaceAll('十', '')
    .replace(/[^年月]/g, (digit) => String('〇一二三四五六七八九'.indexOf(digit)))
}

function realDay(year: number, month: number, day: number): number {
  const date = new Date(Date.UTC(year, month - 1, day))
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? year * 10_000 + month * 100 + day : 0
}

/**
 * The first day written in `text`, as the number YYYYMMDD; a time or zone beside it does not move it. It is 0 if there is
 * none, and `undefined` if it could be either of two, as `03/04/2026` could.
 */
export function findDay(text: string): number | undefined {
  const folded = fold(text)
    .replace(/[\u2010-\u2015]/g, '-')
    .replace(/\s/g, ' ')
    .replace(HAN_DATE, withDigits)
  if (!/\d{4}/.test(folded)) return 0
  let earliest = yearLastDay(folded)
  for (const spelling of SPELLINGS) {
    const match = spelling.exec(folded)
    if (!match || (earliest.day && earliest.at <= match.index)) continue
    const { year, month = '', day } = match.groups!
    const found = realDay(Number(year), Number(month) || MONTHS.indexOf(month.slice(0, 3)) + 1, Number(day))
    if (found) earliest = { at: match.index, day: found }
  }
  return earliest.day
}

function yearLastDay(text: string): { at: number; day: number | undefined } {
  const match = YEAR_LAST.exec(text)
  if (!match) return { at: 0, day: 0 }
  const [, first = 0, , second = 0, year = 0] = match.map(Number)
  const dayFirst = realDay(year, second, first)
  const monthFirst = realDay(year, first, second)
  const isAmbiguous = dayFirst && monthFirst && dayFirst !== monthFirst
  return { at: match.index, day: isAmbiguous ? undefined : dayFirst || monthFirst }
}
