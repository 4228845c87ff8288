import { HttpError } from './errors.ts'

/** `text` as an endpoint, or `INVALID_CONFIG`. The error never quotes `text`, which may hold a secret. */
export function parseUrl(text: string): URL {
  const url = parseHttpUrl(text, 'The URL')
  if (url.username || url.password) {
    throw new HttpError('The URL holds a user name or password, which belong in a credential.', 'INVALID_CONFIG')
  }
  return url
}

export function parseHttpUrl(text: string, subject: string): URL {
  const url = URL.parse(text)
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url
  throw new HttpError(`${subject} is not a valid http:// or https:// address.`, 'INVALID_CONFIG')
}

/** `url` without the parts that may hold a token or the user's query. */
export function displayUrl(url: URL): string {
  return url.origin + url.pathname
}
