import { httpUrl, invalidConfig } from './target.ts'

const PLACEHOLDER = /\{(path|page)\}/g

export function checkLink(template: string): void {
  const rest = template.replace(PLACEHOLDER, '')
  if (rest === template || /[{}]/.test(rest)) {
    throw invalidConfig('--link needs {path}, or {page} for the path without its extension, and no other braces.')
  }
  const { username, password } = httpUrl(linkTo(template, 'a.md'), '--link')
  if (username || password) throw invalidConfig('--link holds a user name or password, which every reader would see.')
}

export function linkTo(template: string, path: string): string {
  // On a Mac, Git commits a name in NFC however the disk spells it.
  const published = process.platform === 'darwin' ? path.normalize() : path
  return template.replace(PLACEHOLDER, (_, name: string) =>
    (name === 'page' ? published.replace(/\.[^./]+$/, '') : published).split('/').map(encodeURIComponent).join('/'),
  )
}
