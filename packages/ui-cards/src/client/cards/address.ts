function parse(url: string): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined
}

/** The address to link to: only http and https, so that no source can make a click run a script. */
export function webAddress(url: string): URL | undefined {
  const address = parse(url)
  return address && /^https?:$/.test(address.protocol) ? address : undefined
}

/** The path that a `file:` URL names, on whichever system the host runs. */
export function filePath(url: string): string | undefined {
  const address = parse(url)
  if (address?.protocol !== 'file:') return undefined
  try {
    const path = decodeURIComponent(address.pathname)
    if (address.host) return `//${address.host}${path}`.replaceAll('/', '\\')
    return /^\/[a-z]:\//i.test(path) ? path.slice(1).replaceAll('/', '\\') : path
  } catch {
    return undefined
  }
}
