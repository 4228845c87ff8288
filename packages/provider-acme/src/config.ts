import z from '@deepseek-ai/schemastery'
import { SearchError } from '@dsh-search/search'
import type { Mapping, RequestMapping, ResponseMapping } from './mapping.ts'
import { PRESETS, type PresetName } from './presets.ts'

export interface Config {
  readonly id: string
  readonly url?: string
  readonly preset: PresetName
  readonly apiKeyEnv?: string
  readonly timeoutMs: number
  readonly request: Partial<RequestMapping>
  readonly response: Partial<ResponseMapping>
}

/** How a message names the places that the URL comes from, the strongest first. */
export const URL_SETTING = "the URL (in DSH's settings, else url in the config, else ACME_SEARCH_URL)"

const MAX_TIMEOUT_MS = 600_000

const paths = z.union([z.string(), z.array(z.string())])

// A bare dict defaults to {}, which would replace the preset's. In a union it has no default.
const REQUEST_FIELDS = {
  method: z.union(['GET', 'POST']),
  params: z.union([z.dict(z.union([z.string(), z.number(), z.boolean()]))]),
  body: z.any(),
  headers: z.union([z.dict(z.string())]),
  auth: z.union(['bearer', 'basic', 'none', z.object({ header: z.string().required(), prefix: z.string() })]),
  operators: z.string(),
}

const RESPONSE_FIELDS = {
  rows: z.string(),
  url: paths,
  urlTemplate: z.string(),
  title: paths,
  snippet: paths,
  plain: paths,
  publishedAt: paths,
  total: paths,
  partial: paths,
}

export const Config = z.object({
  id: z.string().default('acme').description('The name that tools and other plugins know this provider by.'),
  url: z.string().description('The search endpoint itself. Without it, ACME_SEARCH_URL.'),
  preset: z.union(Object.keys(PRESETS)).default('acme').description('The kind of server.'),
  apiKeyEnv: z.string().description('The name of the credential that holds the key. Without it, ACME_SEARCH_API_KEY.'),
  timeoutMs: z
    .natural()
    .min(1)
    .max(MAX_TIMEOUT_MS)
    .default(10_000)
    .description('The deadline for a search, retries included.'),
  request: z.object(REQUEST_FIELDS).description("Replaces parts of the preset's request."),
  response: z.object(RESPONSE_FIELDS).description("Replaces parts of the preset's reading of the reply."),
}) as z<Partial<Config>, Config>

export function invalidConfig(message: string): SearchError {
  return new SearchError(message, 'SEARCH_INVALID_CONFIG')
}

function overlay<Part extends object>(preset: Part, changes: Partial<Part>): Part {
  const given = Object.entries(changes).filter(([, value]) => value != null)
  return { ...preset, ...Object.fromEntries(given) }
}

/** The preset with the user's changes. Throws `SEARCH_INVALID_CONFIG` for a mapping that could not search. */
export function mappingOf(config: Config): Mapping {
  if (!Object.hasOwn(PRESETS, config.preset)) {
    throw invalidConfig(`The preset in DSH's settings is unknown. Choose one of: ${Object.keys(PRESETS).join(', ')}.`)
  }
  const preset = PRESETS[config.preset]
  const request = overlay(preset.request, config.request)
  if (request.method === 'GET') {
    if (config.request.body != null)
      throw invalidConfig('A GET has no request.body. Use request.params, or method POST.')
    request.body = undefined
  }
  if (!JSON.stringify([request.params, request.body]).includes('{query}')) {
    throw invalidConfig(
      'The request would not hold the query. Put "{query}", in quotes, in request.params or request.body.',
    )
  }
  return { ...preset, request, response: overlay(preset.response, config.response) }
}
