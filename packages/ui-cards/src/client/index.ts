import { registerCards } from './cards/index.tsx'
import type { ClientContext } from './host.ts'
import { registerSettings } from './settings/index.ts'

export const inject = ['slots', 'locale']

export function apply(ctx: ClientContext): void {
  registerCards(ctx)
  registerSettings(ctx)
}
