import type { Context } from '@deepseek-ai/cordis'
import { trustedEnv } from './environment.ts'
import { SearchError } from './errors.ts'

interface Credentials {
  resolve(name: string): Promise<{ readonly value: string } | undefined>
}

/** How a message names a credential. A name that does not look like a variable's may be the key, pasted by mistake. */
export function describeCredential(name: string): string {
  return /^[A-Z]+$|^[A-Z0-9]*_[A-Z0-9_]*$/.test(name) ? `the credential ${name}` : 'the credential that apiKeyEnv names'
}

/** The key from DSH's credentials, else from the environment. Call it for each request, so that keys can rotate. */
export async function findKey(ctx: Context, name: string): Promise<string | undefined> {
  const credentials: Credentials | undefined = ctx.get('credentials')
  if (!credentials) return trustedEnv(ctx, name)
  try {
    return (await credentials.resolve(name))?.value.trim()
  } catch {
    // The store's error may quote its file, keys and all.
    const message = `DSH could not read ${describeCredential(name)}. Check its credentials file.`
    throw new SearchError(message, 'SEARCH_CREDENTIAL_INVALID')
  }
}

/** `findKey` for a credential that `apiKeyEnv` names. Throws `SEARCH_CREDENTIAL_MISSING`. */
export async function requireKey(ctx: Context, name: string): Promise<string> {
  const key = await findKey(ctx, name)
  if (key) return key
  throw new SearchError(
    `The key is missing. Set ${describeCredential(name)} in the environment or in DSH's credentials. apiKeyEnv takes a name, never the key itself.`,
    'SEARCH_CREDENTIAL_MISSING',
  )
}

/** Returns `key` if a header can carry it. Throws `SEARCH_CREDENTIAL_INVALID`. */
export function headerSafe(key: string, name: string): string {
  if (!/[^ -~]/.test(key)) return key
  throw new SearchError(
    `A header cannot carry ${describeCredential(name)}: it holds a line break or a character outside ASCII. Copy the key again.`,
    'SEARCH_CREDENTIAL_INVALID',
  )
}
