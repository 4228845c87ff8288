import { addStyles, addTexts, type ClientContext } from '../host.ts'
import { SettingsCard } from './card.tsx'
import { type Mirror, type SettingsApi, sectionsOf } from './sections.ts'
import css from './settings.css'
import { TEXTS } from './texts.ts'

const SLOT = 'settings.plugin.item'

/** Gives each running provider a card under Settings > Plugins, if the page has settings. */
export function registerSettings(ctx: ClientContext): void {
  const locale = addTexts(ctx, 'dsh-search.settings', TEXTS)
  addStyles(ctx, css)
  ctx.inject(['settingsScope', 'connection'], (child) => {
    const { slots } = child as ClientContext
    const mirror: Mirror = child.get('settingsScope').describe()
    const api: SettingsApi = child.get('connection').api.settings
    slots.inject(SLOT, () => {
      // The page hides the card of a provider that has gone.
      const cards = new Map<string, () => void>()
      const addCards = (): void => {
        for (const { namespace } of sectionsOf(mirror)) {
          if (cards.has(namespace)) continue
          const entry = { name: SLOT, key: namespace, locale, inject: () => ({ api, mirror, namespace }) }
          cards.set(namespace, slots.register(entry, SettingsCard))
        }
      }
      const unsubscribe = mirror.subscribe(addCards)
      addCards()
      return () => {
        for (const dispose of [unsubscribe, ...cards.values()]) dispose()
      }
    })
  })
}
