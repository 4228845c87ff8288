import Schema from '@deepseek-ai/schemastery'
import { DEFAULT_DEADLINE_MS, MAX_DEADLINE_MS } from '@dsh-search/search'

export interface Config {
  readonly providers: string[]
  readonly enabled: boolean
  readonly whenAvailable?: string
  readonly deadlineMs: number
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  providers: Schema.array(Schema.string().required())
    .default([])
    .description('The ids of the providers to search at once. Without any, the only usable one.'),
  enabled: Schema.boolean().default(true).description('Whether the model is offered knowledge_search.'),
  whenAvailable: Schema.string().description('Offer the tool only while the provider with this id is set up.'),
  deadlineMs: Schema.natural()
    .min(1)
    .max(MAX_DEADLINE_MS)
    .default(DEFAULT_DEADLINE_MS)
    .description('How long the slowest source may hold up the others.'),
})
