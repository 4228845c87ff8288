import { IconSearchOutline16 } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Card } from '../card.tsx'
import { Hits } from '../hits.tsx'
import { NOTE_SEARCH } from '../meta.ts'
import { Paging, RemarkNotices, stateOf } from '../notices.tsx'
import { terms } from '../terms.ts'
import { counted } from '../texts.ts'

export const noteSearch: Card<typeof NOTE_SEARCH> = {
  tool: 'note_search',
  icon: <IconSearchOutline16 size={14} />,
  unfolded: true,
  meta: NOTE_SEARCH,
  view(meta, call) {
    const { query, mode, filters, hits, offset, total } = meta
    const { t } = call
    const exact = mode === 'exact'
    const advice = filters ? 'noneFiltered' : exact ? 'noneExact' : 'noneAdvice'
    return {
      state: stateOf(meta),
      subject: terms([query, exact && t('exact')], filters),
      outcome: counted(t, 'hits', total),
      body: (
        <>
          <Hits hits={hits} call={call} />
          <Paging shown={hits.length} {...{ offset, total, advice, t }} />
          <RemarkNotices remarks={meta} t={t} />
        </>
      ),
    }
  },
}
