/** Dotted paths into JSON, such as `hits.total.value` or `highlight.body.0`. The first that has a value is used. */
export type Paths = string | string[]

/** How the key is sent. With `basic`, the credential is `user:password`. */
export type Auth = 'bearer' | 'basic' | 'none' | { header: string; prefix?: string }

/** In `params` and `body`, `{query}` and `{limit}` stand for the call's values. */
export interface RequestMapping {
  method: 'GET' | 'POST'
  params?: Record<string, string | number | boolean>
  /** Sent as JSON, with `POST` only. */
  body?: unknown
  headers?: Record<string, string>
  auth: Auth
  /** A regular expression for what the server would read as search syntax. Each match becomes a space. */
  operators?: string
}

export interface ResponseMapping {
  /** Where the list of rows is. `.` is the reply itself. */
  rows: string
  url: Paths
  /** For a row without a URL. `{path}` is that field, percent-encoded; `{+path}` keeps its slashes. */
  urlTemplate?: string
  title?: Paths
  snippet?: Paths
  /** Those of the title and snippet fields that are never HTML. */
  plain?: Paths
  publishedAt?: Paths
  /** How many rows match in all. */
  total?: Paths
  /** Fields that mark the reply as partial by being true, above zero or a list with items. */
  partial?: Paths
}

export interface Mapping {
  readonly request: RequestMapping
  readonly response: ResponseMapping
  /** The only paths that may get a POST, for a server that takes one elsewhere as a write. */
  readonly searchPath?: { readonly pattern: RegExp; readonly example: string }
  /** A notice for a search that finds nothing, for a server that misses pages in a known way. */
  readonly emptyNotice?: string
}
