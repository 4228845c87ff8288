import { addStyles, addTexts, type ClientContext } from '../host.ts'
import type { CallProps } from './call.ts'
import { type Card, CardRow } from './card.tsx'
import css from './cards.css'
import { TEXTS } from './texts.ts'
import { knowledgeSearch } from './tools/knowledge-search.tsx'
import { noteIndex } from './tools/note-index.tsx'
import { noteList } from './tools/note-list.tsx'
import { noteRead } from './tools/note-read.tsx'
import { noteSearch } from './tools/note-search.tsx'

const SLOT = 'tool.call.toolview'
const CARDS: readonly Card[] = [noteSearch, knowledgeSearch, noteList, noteRead, noteIndex]

export function registerCards(ctx: ClientContext): void {
  addStyles(ctx, css)
  const locale = addTexts(ctx, 'dsh-search.cards', TEXTS)
  for (const card of CARDS) {
    const Row = (props: CallProps) => <CardRow {...props} card={card} />
    ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, key: card.tool, locale }, Row))
  }
}
