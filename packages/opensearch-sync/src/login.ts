import type { Context } from '@deepseek-ai/cordis'
import { describeCredential, requireKey, SearchError } from '@dsh-search/search'

const MAX_QUOTE_LENGTH = 300

export interface Login {
  readonly headers: Record<string, string>
  /** What to do if the server refuses. */
  readonly advice: string
  /** A server's words as one short line, without the key in any form that it could echo. */
  quote(text: string): string
}

function quoter(secrets: readonly string[]): Login['quote'] {
  const spellings = secrets
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed())])
    .sort((a, b) => b.length - a.length)
  return (text) =>
    spellings
      .reduce((clean, secret) => clean.replaceAll(secret, '***'), text)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .slice(0, MAX_QUOTE_LENGTH)
}

/** No key is sent unless it is named: the one that searches belongs to another URL, and should not be able to write. */
export async function logIn(ctx: Context, apiKeyEnv?: string): Promise<Login> {
  if (apiKeyEnv === undefined) {
    const advice = 'No key was sent. Name a credential that holds user:password in --api-key-env.'
    return { headers: {}, advice, quote: quoter([]) }
  }
  const key = await requireKey(ctx, apiKeyEnv)
  const credential = describeCredential(apiKeyEnv)
  if (!key.includes(':')) throw new SearchError(`Write ${credential} as user:password.`, 'SEARCH_CREDENTIAL_INVALID')
  const token = Buffer.from(key).toString('base64')
  // Some services take the key as the user, with no password.
  const secret = key.slice(key.indexOf(':') + 1) || key.slice(0, -1)
  return {
    headers: { authorization: `Basic ${token}` },
    advice: `Check that ${credential} is current and may write there.`,
    quote: quoter([key, token, secret].filter(Boolean)),
  }
}
