import { IconRefreshOutline14 } from '@deepseek-ai/dsh-client-ui-primitives'
import type { Card } from '../card.tsx'
import { NOTE_INDEX } from '../meta.ts'
import { RemarkNotices, stateOf } from '../notices.tsx'
import { counted } from '../texts.ts'

export const noteIndex: Card<typeof NOTE_INDEX> = {
  tool: 'note_index',
  icon: <IconRefreshOutline14 />,
  unfolded: true,
  meta: NOTE_INDEX,
  view(meta, { t }) {
    if (meta.kind === 'background') return { outcome: t('background', { id: meta.jobId }) }
    const state = stateOf(meta)
    return {
      state,
      subject: meta.root,
      outcome: counted(t, 'notes', meta.notes),
      body: state && <RemarkNotices remarks={meta} t={t} />,
    }
  },
}
