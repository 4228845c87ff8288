import assert from 'node:assert/strict'
import { SearchError } from '../errors.ts'
import { MAX_LIMIT } from '../request.ts'
import type { SearchFeature, SearchHit, SearchProvider } from '../types.ts'
import { ABSENT, type Check, hitsOf, severalHits, urlsOf } from './subject.ts'

/** Each is a syntax error in some query language, regular expression, URL or JSON. */
const AWKWARD_TEXT = ['"', "'", '(', '[', '\\', '*', '%', '{', 'AND', 'a:', '\n', '缓存 🦦']
const ISO_DATE = /^\d{4}-\d\d-\d\d(?:T|$)/

function checkHit({ url, title, snippet, heading, publishedAt, highlights = [] }: SearchHit): void {
  assert(URL.canParse(url), `The URL "${url}" is not absolute.`)
  for (const [name, text] of Object.entries({ title, snippet, heading })) {
    assert(
      text === undefined || (typeof text === 'string' && text !== ''),
      `${url}: ${name} must be text, or left out.`,
    )
  }
  assert(
    publishedAt === undefined || (ISO_DATE.test(publishedAt) && Number.isFinite(Date.parse(publishedAt))),
    `${url}: publishedAt is "${publishedAt}", which is not ISO 8601.`,
  )
  let previousEnd = 0
  for (const [start, end] of highlights) {
    assert(
      previousEnd <= start && start < end && end <= (snippet?.length ?? 0),
      `${url}: the highlight [${start}, ${end}) is out of order or outside the snippet.`,
    )
    previousEnd = end
  }
}

/** For every provider, by name. */
export const SEARCH_CHECKS: Record<string, Check> = {
  async 'has an id, and says at once that it is available'({ provider }) {
    assert(typeof provider.id === 'string' && provider.id !== '', 'id must be a name.')
    assert.equal(provider.available(), true, 'available() must return true, and not a promise.')
  },

  async 'gives well-formed hits'(subject) {
    for (const hit of await severalHits(subject)) checkHit(hit)
  },

  async 'keeps to the limit, with the best hit first'(subject) {
    const best = urlsOf(await severalHits(subject)).slice(0, 1)
    assert.deepEqual(urlsOf(await hitsOf(subject, { limit: 1 })), best, 'limit 1 must give the first hit alone.')
  },

  async 'says whether more hits follow'(subject) {
    const { length } = await severalHits(subject)
    for (const limit of [1, MAX_LIMIT]) {
      const { truncated, total = length } = await subject.provider.search({ query: subject.query, limit })
      assert.equal(truncated, limit < length, `truncated is ${truncated} with limit ${limit} and ${length} hits.`)
      assert.equal(total, length, `total is ${total} with limit ${limit}, but the whole list has ${length} hits.`)
    }
  },

  async 'takes finding nothing as a success'(subject) {
    const matches = (await hitsOf(subject, { query: ABSENT })).filter(
      ({ match }) => match !== 'weak' && match !== 'meaning',
    )
    assert.deepEqual(matches, [], `"${ABSENT}" must find nothing, or only hits marked weak or meaning.`)
  },

  async 'takes the query as plain text'(subject) {
    for (const text of AWKWARD_TEXT) {
      const query = `${text} ${subject.query} ${text}`
      await assert.doesNotReject(hitsOf(subject, { query }), `The query ${JSON.stringify(query)} failed.`)
    }
  },

  async 'keeps concurrent searches apart'(subject) {
    const requests = [{}, { query: ABSENT }, { limit: 1 }]
    const alone = []
    for (const request of requests) alone.push(urlsOf(await hitsOf(subject, request)))
    const together = await Promise.all(requests.map((request) => hitsOf(subject, request)))
    assert.deepEqual(together.map(urlsOf), alone, 'Searches at once must give what they give one by one.')
  },

  async 'heeds a stop, and works after it'(subject) {
    const { provider, query } = subject
    const stopped = async (): Promise<unknown> => provider.search({ query, limit: 1 }, AbortSignal.abort())
    await assert.rejects(stopped, 'A search whose signal has aborted must reject.')
    await severalHits(subject)
  },

  async 'leaves with its plugin'({ ctx, fiber, provider, query }) {
    await fiber.dispose()
    await assert.rejects(
      ctx.search.search({ query, limit: 1 }, { provider: provider.id }),
      { code: 'SEARCH_PROVIDER_CONFIGURED_MISSING' },
      "The provider is still registered. Register it on the plugin's own context.",
    )
  },
}

const FEATURE_CHECKS: Record<SearchFeature, Check> = {
  async offset(subject) {
    const all = urlsOf(await severalHits(subject))
    for (const offset of [1, all.length]) {
      const page = urlsOf(await hitsOf(subject, { offset, limit: 1 }))
      assert.deepEqual(page, all.slice(offset, offset + 1), `offset ${offset} must give that slice of the whole list.`)
    }
  },

  async exact(subject) {
    await severalHits(subject, { mode: 'exact' })
    const hits = await hitsOf(subject, { mode: 'exact', query: `${subject.query} ${ABSENT}` })
    assert.deepEqual(hits, [], 'An exact search must not match a part of the query.')
  },

  async filters(subject) {
    const impossible = [
      { folder: ABSENT },
      { tags: [ABSENT] },
      { properties: [ABSENT] },
      { after: '9999-01-01' },
      { before: '1000-01-01' },
    ]
    for (const filters of impossible) {
      assert.deepEqual(await hitsOf(subject, { filters }), [], `${JSON.stringify(filters)} must leave no hit.`)
    }
    await severalHits(subject, { filters: { before: '9999-01-01' } })
  },
}

/** A check for each feature that `provider` declares. */
export function featureChecks({ features = [] }: SearchProvider): Record<string, Check> {
  const known = Object.keys(FEATURE_CHECKS)
  for (const feature of features) assert(known.includes(feature), `"${feature}" is not one of: ${known.join(', ')}.`)
  return Object.fromEntries(features.map((feature) => [`honours ${feature}`, FEATURE_CHECKS[feature]]))
}

/** For a provider whose source is out of order. An empty list would tell the model that there is nothing to find. */
export const failureCheck: Check = (subject) =>
  assert.rejects(hitsOf(subject), SearchError, 'A search of a broken source must reject with a SearchError.')
