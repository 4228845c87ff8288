import type { Context } from '@deepseek-ai/cordis'
import { trustedEnv } from '@dsh-search/search'
import { type Dispatcher, EnvHttpProxyAgent, interceptors } from 'undici'
import { httpUrl } from './target.ts'

/** Waits of 0.5 s, doubling, or what Retry-After asks: about a minute in all. */
const RETRIES: interceptors.RetryInterceptorOpts = {
  maxRetries: 7,
  methods: ['GET', 'PUT', 'POST'],
  statusCodes: [429, 502, 503, 504],
  errorCodes: ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'],
  throwOnError: false,
}

/** Connections by way of the user's proxy, if any. They back off from a busy server, and follow no redirect. */
export function openPool(ctx: Context): Dispatcher {
  // Never undefined, which undici would fill from `process.env`.
  const variable = (name: string): string => trustedEnv(ctx, name.toLowerCase()) ?? trustedEnv(ctx, name) ?? ''
  const proxy = (name: string): string => {
    const value = variable(name)
    return value && httpUrl(value.includes('://') ? value : `http://${value}`, name).href
  }
  return new EnvHttpProxyAgent({
    httpProxy: proxy('HTTP_PROXY'),
    httpsProxy: proxy('HTTPS_PROXY'),
    noProxy: variable('NO_PROXY'),
    // Most proxies allow CONNECT to port 443 alone.
    proxyTunnel: false,
  }).compose(interceptors.retry(RETRIES))
}
