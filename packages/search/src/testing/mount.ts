import assert from 'node:assert/strict'
import { Context, type Fiber, type Plugin } from '@deepseek-ai/cordis'
import { SearchService } from '../service.ts'
import type { SearchProvider } from '../types.ts'

export interface Mounted {
  readonly ctx: Context
  readonly fiber: Fiber
  readonly provider: SearchProvider
}

/** Runs `work` on the provider that `plugin` registers in a context of its own, and then disposes of that context. */
export async function withProvider<T>(
  plugin: Plugin,
  config: object | undefined,
  work: (mounted: Mounted) => Promise<T>,
): Promise<T> {
  const providers: SearchProvider[] = []
  class RecordingService extends SearchService {
    override register(provider: SearchProvider): () => void {
      providers.push(provider)
      return super.register(provider)
    }
  }
  const ctx = new Context()
  try {
    await ctx.plugin(RecordingService)
    const fiber = await ctx.plugin(plugin, config ?? {})
    const [provider] = providers
    assert(
      provider && providers.length === 1,
      `The plugin registered ${providers.length} providers, not one. Only the search service is there to inject.`,
    )
    return await work({ ctx, fiber, provider })
  } finally {
    await ctx.fiber.dispose()
  }
}
