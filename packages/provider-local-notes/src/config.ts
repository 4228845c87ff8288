import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import z from '@deepseek-ai/schemastery'
import type { IndexOptions } from '@dsh-search/notes-index'
import { trustedEnv } from '@dsh-search/search'
import envPaths from 'env-paths'

export interface EmbeddingConfig {
  readonly url: string
  readonly model: string
  readonly apiKeyEnv?: string
  readonly queryPrefix?: string
  readonly documentPrefix?: string
}

const Embedding: z<EmbeddingConfig> = z.object({
  url: z
    .string()
    .required()
    .description('An OpenAI-compatible `/embeddings` endpoint, or its base. The notes are sent to it.'),
  model: z.string().required().description("The model's name on that server."),
  apiKeyEnv: z
    .string()
    .description('The name of the credential to send as a bearer token. Without it, no key is sent.'),
  queryPrefix: z.string().description('Text that the model expects before a query.'),
  documentPrefix: z.string().description('Text that the model expects before a piece of a note.'),
})

export interface Config {
  readonly id: string
  readonly root?: string
  readonly indexDir?: string
  readonly exclude: string[]
  readonly embedding?: EmbeddingConfig
}

export const Config: z<Partial<Config>, Config> = z.object({
  id: z.string().default('local-notes').description('The name that tools and other plugins know this provider by.'),
  root: z.string().description('The folder of notes. Without it, NOTES_ROOT, and else ~/notes.'),
  indexDir: z.string().description("Where the index is kept. Without it, the user's cache folder."),
  exclude: z.array(z.string()).default([]).description('Globs of files and folders below the root to leave out.'),
  // Without a default of its own, an object defaults to `{}`.
  embedding: Embedding.default(undefined as never).description('Turns on search by meaning.'),
})

export function expandHome(path: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path
}

export function absolute(path: string): string {
  return resolve(expandHome(path))
}

export function indexOptions(ctx: Context, { root, indexDir, exclude }: Config): IndexOptions {
  return {
    root: absolute(root || trustedEnv(ctx, 'NOTES_ROOT') || '~/notes'),
    indexDir: absolute(indexDir || cacheFolder(ctx)),
    exclude,
  }
}

/** The platform's cache folder, unless the working directory's `.env` has moved it. */
function cacheFolder(ctx: Context): string {
  const isMoved = ['XDG_CACHE_HOME', 'LOCALAPPDATA'].some((name) => process.env[name] && !trustedEnv(ctx, name))
  return isMoved ? '~/.cache/dsh-search' : envPaths('dsh-search', { suffix: '' }).cache
}
