import { IconGlobeOutline14 } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Card } from '../card.tsx'
import { Hits } from '../hits.tsx'
import { KNOWLEDGE_SEARCH } from '../meta.ts'
import { Notice, RemarkNotices, stateOf } from '../notices.tsx'
import { counted } from '../texts.ts'

export const knowledgeSearch: Card<typeof KNOWLEDGE_SEARCH> = {
  tool: 'knowledge_search',
  icon: <IconGlobeOutline14 />,
  unfolded: true,
  meta: KNOWLEDGE_SEARCH,
  view(meta, call) {
    const { query, results, truncated, failures } = meta
    const { t } = call
    return {
      state: failures.length > 0 ? 'warning' : stateOf(meta),
      subject: query,
      outcome: counted(t, 'hits', results.length),
      body: (
        <>
          <Hits hits={results} call={call} />
          {results.length === 0 && (
            <Notice kind="empty" title={t('none')}>
              {t('noneAdvice')}
            </Notice>
          )}
          {truncated && (
            <Notice kind="more" title={t('more')}>
              {t('moreAdvice')}
            </Notice>
          )}
          {failures.map(({ source, message }) => (
            <Notice key={source} kind="failure" title={t('sourceFailed', { source })}>
              <p>{message}</p>
            </Notice>
          ))}
          <RemarkNotices remarks={meta} t={t} />
        </>
      ),
    }
  },
}
