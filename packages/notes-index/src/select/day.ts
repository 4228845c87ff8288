import type { Entry } from '../store/catalog.ts'

/** A note's day as the number YYYYMMDD: its own, else that of its last change in the local time zone. */
export function dayOf({ day, mtimeMs }: Entry): number {
  if (day) return day
  const date = new Date(mtimeMs)
  return date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate()
}

export function formatDay(day: number): string {
  return String(day).replace(/(\d\d)(\d\d)$/, '-$1-$2')
}

export function parseDay(text: string): number {
  return Number(text.replaceAll('-', ''))
}
