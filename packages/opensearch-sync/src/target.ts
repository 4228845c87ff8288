import { SearchError } from '@dsh-search/search'

/** One index: no wildcard, list or date arithmetic, and nothing that OpenSearch forbids. */
const INDEX_NAME = /^(?![-_+.])[^\p{Lu}\p{Cc}\s\\/*?"<>|,#:]+$/u

export function invalidConfig(message: string): SearchError {
  return new SearchError(message, 'SEARCH_INVALID_CONFIG')
}

/** The error never quotes `text`, which may hold a secret. */
export function httpUrl(text: string, subject: string): URL {
  const url = URL.parse(text)
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url
  throw invalidConfig(`${subject} is not a valid http:// or https:// address.`)
}

/** The server's address, with no final slash. */
export function serverAddress(text: string): string {
  const { search, origin, pathname } = httpUrl(text, '--url')
  // A password with a `/` or `#` can parse as a port and a path, which errors would show.
  if (text.includes('@')) {
    throw invalidConfig('--url holds a user name or password. Put them in a credential, and name it in --api-key-env.')
  }
  if (search || /\/_search\/?$/.test(pathname)) {
    throw invalidConfig('--url takes the server alone, such as https://search.example.com:9200.')
  }
  return origin + pathname.replace(/\/$/, '')
}

export function checkIndexName(index: string): void {
  if (INDEX_NAME.test(index)) return
  throw invalidConfig(`"${index}" is not the name of one index. Use lower-case letters, digits and hyphens.`)
}
