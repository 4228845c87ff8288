import { parseHttpUrl } from './url.ts'

export interface ProxySettings {
  readonly httpProxy?: string
  readonly httpsProxy?: string
  readonly noProxy?: string
}

/** The usual proxy variables, lower case first, from an environment that the caller trusts. */
export function proxyFromEnv(read: (name: string) => string | undefined): ProxySettings {
  const either = (name: string): string | undefined => read(name.toLowerCase()) ?? read(name)
  return { httpProxy: either('HTTP_PROXY'), httpsProxy: either('HTTPS_PROXY'), noProxy: either('NO_PROXY') }
}

/** Every setting is a string, because undici fills a missing one from `process.env`. */
export function proxyOptions({ httpProxy, httpsProxy, noProxy = '' }: ProxySettings): Required<ProxySettings> {
  return { httpProxy: address(httpProxy, 'HTTP_PROXY'), httpsProxy: address(httpsProxy, 'HTTPS_PROXY'), noProxy }
}

function address(value: string | undefined, name: string): string {
  if (!value) return ''
  // As in curl, a bare host:port is an HTTP proxy.
  return parseHttpUrl(value.includes('://') ? value : `http://${value}`, name).href
}
