import { addStyles, addTexts, type ClientContext } from '../host.ts'
import css from './cards.css'

export function registerCards(ctx: ClientContext): void {
  addStyles(ctx, css)
  addTexts(ctx, 'dsh-search.cards', { en: {}, zh: {} })
}
