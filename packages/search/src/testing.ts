// The conformance suite for providers. It throws `node:assert` errors, so any test framework can run it.
import type { Plugin } from '@deepseek-ai/cordis'
import { holdsNotes } from './select.ts'
import { withProvider } from './testing/mount.ts'
import { BULK_CHECKS, NOTES_CHECKS } from './testing/notes-checks.ts'
import { failureCheck, featureChecks, SEARCH_CHECKS } from './testing/search-checks.ts'

export interface ConformanceOptions {
  /** The plugin that registers the provider. */
  readonly plugin: Plugin
  /** Its config, for a source that does not change while the checks run. */
  readonly config?: object
  /** A word that has from 2 to 99 hits in that source. */
  readonly query: string
  /** A config with which the provider is available but every search fails, such as one for a missing file. */
  readonly brokenConfig?: object
}

export interface ConformanceCheck {
  /** A sentence that says what the provider must do. */
  readonly name: string
  /** Starts the plugin afresh, rejects if it breaks the rule, and disposes of it. */
  run(): Promise<void>
}

/**
 * The checks that apply to the plugin's provider, by its `features` and `kind`. They call the provider itself, since
 * the registry would hide some faults. Rejects unless the plugin registers exactly one provider.
 */
export async function conformanceChecks(options: ConformanceOptions): Promise<ConformanceCheck[]> {
  const { plugin, config, query, brokenConfig } = options
  const rules = await withProvider(plugin, config, async ({ provider }) => ({
    ...SEARCH_CHECKS,
    ...featureChecks(provider),
    ...(holdsNotes(provider) && NOTES_CHECKS),
    ...(holdsNotes(provider) && provider.bulk && BULK_CHECKS),
  }))
  const checks = Object.entries(rules).map(([name, rule]) => ({
    name,
    run: () => withProvider(plugin, config, (mounted) => rule({ ...mounted, query })),
  }))
  if (!brokenConfig) return checks
  const run = (): Promise<void> => withProvider(plugin, brokenConfig, (mounted) => failureCheck({ ...mounted, query }))
  return [...checks, { name: 'rejects with a SearchError when its source fails', run }]
}
