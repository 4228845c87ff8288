import type { Context } from '@deepseek-ai/cordis'
import { describeCredential, findKey, headerSafe, requireKey, SearchError, trustedEnv } from '@dsh-search/search'
import type { Auth } from './mapping.ts'

export const DEFAULT_CREDENTIAL = 'ACME_SEARCH_API_KEY'

export interface Authorization {
  readonly headers: Record<string, string>
  /** The key, in each form that a server could echo. */
  readonly secrets: string[]
  /** What to do if the server refuses. */
  readonly advice: string
}

function anonymous(advice: string): Authorization {
  return { headers: {}, secrets: [], advice: `No key was sent. ${advice}` }
}

/** The default key belongs to ACME_SEARCH_URL, if that is set: a second provider must not send it elsewhere. */
function ownsDefaultKey(ctx: Context, url: URL): boolean {
  const owner = trustedEnv(ctx, 'ACME_SEARCH_URL')
  return !owner || URL.parse(owner)?.origin === url.origin
}

/** Resolves the key afresh, so that a rotated one is used at once. */
export async function authorize(ctx: Context, url: URL, auth: Auth, apiKeyEnv?: string): Promise<Authorization> {
  if (auth === 'none' && !apiKeyEnv) return anonymous('If the server needs one, set request.auth and apiKeyEnv.')
  if (auth === 'none')
    throw new SearchError(
      'apiKeyEnv is set, but request.auth is none. Set request.auth to say how the key is sent.',
      'SEARCH_INVALID_CONFIG',
    )
  if (!apiKeyEnv && !ownsDefaultKey(ctx, url)) {
    return anonymous(`${DEFAULT_CREDENTIAL} goes only to the server of ACME_SEARCH_URL, so set apiKeyEnv for this one.`)
  }
  const name = apiKeyEnv || DEFAULT_CREDENTIAL
  const credential = describeCredential(name)
  const key = await (apiKeyEnv ? requireKey : findKey)(ctx, name)
  if (!key) return anonymous(`Set ${credential} in the environment or in DSH's credentials.`)
  const advice = `Check that ${credential} is current and may search there.`
  if (auth === 'basic') {
    if (!key.includes(':'))
      throw new SearchError(
        `Basic authentication needs ${credential} as user:password. Correct it, or set request.auth.`,
        'SEARCH_CREDENTIAL_INVALID',
      )
    const token = Buffer.from(key).toString('base64')
    // Some services take the key as the user, with no password.
    const secret = key.slice(key.indexOf(':') + 1) || key.slice(0, -1)
    return { headers: { authorization: `Basic ${token}` }, secrets: [key, token, secret], advice }
  }
  const { header, prefix = '' } = auth === 'bearer' ? { header: 'authorization', prefix: 'Bearer ' } : auth
  return { headers: { [header]: prefix + headerSafe(key, name) }, secrets: [key], advice }
}
