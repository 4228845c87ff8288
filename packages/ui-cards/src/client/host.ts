// What this plugin uses of the page's services. DSH's own types for them need packages that it does not publish.
import type { Context } from '@deepseek-ai/cordis'
import type { ReactNode } from 'react'

/** The text for `key` in the page's language, with each `{name}` filled in from `values`. */
export type Translate<Key extends string> = (key: Key, values?: Record<string, string | number>) => string

interface SlotEntry {
  readonly name: string
  readonly key: string
  /** The namespace of the texts that the component gets as its prop `t`. */
  readonly locale: string
  /** More props for the component. */
  readonly inject?: () => object
}

export interface ClientContext extends Context {
  readonly slots: {
    /** Runs `register` whenever the page has the slot `name`. */
    inject(name: string, register: () => () => void): void
    register<Props>(entry: SlotEntry, component: (props: Props) => ReactNode): () => void
  }
  readonly locale: {
    register(namespace: string, texts: Record<'en' | 'zh', Record<string, string>>): () => void
  }
}

/** Adds texts to the page for as long as the plugin runs. Returns the `locale` for a slot entry. */
export function addTexts<Key extends string>(
  ctx: ClientContext,
  namespace: string,
  texts: { en: Record<Key, string>; zh: Record<NoInfer<Key>, string> },
): string {
  ctx.effect(() => ctx.locale.register(namespace, texts))
  return namespace
}

/** Adds a style sheet to the page for as long as the plugin runs. Its class names start with `dshs-`. */
export function addStyles(ctx: ClientContext, css: string): void {
  ctx.effect(() => {
    const style = Object.assign(document.createElement('style'), { textContent: css })
    document.head.append(style)
    return () => style.remove()
  })
}
