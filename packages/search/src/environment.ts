import type { Context } from '@deepseek-ai/cordis'

interface LaunchEnvironment {
  getFrom(name: string, sources: readonly string[]): { readonly value: string } | undefined
}

/**
 * An environment variable that the user set, or `undefined` if it is unset or blank. DSH copies the working
 * directory's `.env` into `process.env`, where a cloned repository could redirect a folder or URL: that layer is
 * left out.
 */
export function trustedEnv(ctx: Context, name: string): string | undefined {
  const launch: LaunchEnvironment | undefined = ctx.get('launchEnvironment')
  const value = launch ? launch.getFrom(name, ['process', 'user-env'])?.value : process.env[name]
  return value?.trim() || undefined
}
