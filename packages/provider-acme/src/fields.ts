import type { Paths } from './mapping.ts'

/** A scheme that runs or embeds content instead of pointing at it, or would pass a remote row off as a local note. */
const UNSAFE_SCHEMES = new Set(['file:', 'javascript:', 'vbscript:', 'data:', 'blob:'])
/** Longer than any server accepts. */
const MAX_URL_LENGTH = 8192
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_EPOCH_MS = 1e11

export function listOf(paths: Paths = []): string[] {
  return [paths].flat()
}

/** The value at a dotted path. A key that itself holds dots, such as `@odata.count`, is found too. */
export function valueAt(value: unknown, path: string): unknown {
  if (path === '.') return value
  if (typeof value !== 'object' || value === null) return undefined
  const fields = value as Record<string, unknown>
  if (Object.hasOwn(fields, path)) return fields[path]
  for (let dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
    const key = path.slice(0, dot)
    if (Object.hasOwn(fields, key)) return valueAt(fields[key], path.slice(dot + 1))
  }
  return undefined
}

/** The first field that `read` makes something of. A list stands for its first item. */
export function firstOf<T>(
  source: unknown,
  paths: Paths | undefined,
  read: (value: unknown, path: string) => T | undefined,
): T | undefined {
  for (const path of listOf(paths)) {
    const value = valueAt(source, path)
    const result = read(Array.isArray(value) ? value[0] : value, path)
    if (result !== undefined) return result
  }
  return undefined
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value.trim().toWellFormed() || undefined : undefined
}

export function asScalar(value: unknown): string | undefined {
  return typeof value === 'number' ? String(value) : asString(value)
}

/** ISO 8601, from that, epoch seconds or milliseconds, or an HTTP or mail date. Other forms are ambiguous. */
export function asDate(value: unknown): string | undefined {
  const text = asScalar(value) ?? ''
  const iso = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?$/.exec(text)
  if (iso) {
    // Date would roll 30 February over into March.
    const isReal = !Number.isNaN(Date.parse(text)) && new Date(`${iso[1]}`).toJSON()?.slice(0, 10) === iso[1]
    return isReal ? text.replace(' ', 'T') : undefined
  }
  if (/^\d{9,13}(\.\d+)?$/.test(text)) {
    const epoch = Number(text)
    return new Date(epoch < FIRST_EPOCH_MS ? epoch * 1000 : epoch).toISOString()
  }
  return /^\w{3}, \d\d? \w{3} \d{4} [\d:]+ (GMT|[+-]\d{4})$/.test(text)
    ? (new Date(text).toJSON() ?? undefined)
    : undefined
}

/** `template` with the row's fields, or `undefined` if one is missing. */
export function fillUrl(template: string, row: unknown): string | undefined {
  let isComplete = true
  const url = template.replace(/\{(\+?)([^{}]+)\}/g, (_, keepSlashes: string, path: string) => {
    const value = firstOf(row, path, asScalar)
    if (value === undefined) isComplete = false
    const encoded = encodeURIComponent(value ?? '')
    return keepSlashes ? encoded.replaceAll('%2F', '/') : encoded
  })
  return isComplete ? url : undefined
}

/** An absolute URL that is safe to show as a link. The endpoint's own query string is never inherited. */
export function resolveUrl(link: string, endpoint: URL): string | undefined {
  const url = URL.parse(link, endpoint.origin + endpoint.pathname)
  return url && !UNSAFE_SCHEMES.has(url.protocol) && url.href.length <= MAX_URL_LENGTH ? url.href : undefined
}
