import { existsSync, globSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import type { Check } from './check.ts'

/** With a second `dsh-tools` every tool call ends the turn, and with a second `dsh-llm` errors lose their codes. */
const SINGLETONS = '@deepseek-ai/{dsh-tools,dsh-llm}'

/** Looks in the named DSH profile, or else in all, for second copies of packages that DSH must have once. */
export function checkProfiles(only?: string): Check[] {
  const cwd = dshHomePath('profiles')
  return globSync('*/package.json', { cwd })
    .map(dirname)
    .filter((name) => only === undefined || name === only)
    .sort()
    .map((name) => {
      const subject = `DSH profile ${name}`
      const modules = join(cwd, name, 'node_modules')
      const copies = globSync([SINGLETONS, `{*,@*/*}/node_modules/${SINGLETONS}`], { cwd: modules }).filter((copy) => {
        // A linked checkout keeps its own dependencies outside the profile.
        const path = join(modules, copy)
        return existsSync(path) && realpathSync(path).startsWith(realpathSync(modules))
      })
      const hint = only === undefined ? ` To check its configuration too, give --profile ${name}.` : ''
      if (copies.length === 0) return { subject, state: 'ok', details: [`No second copy of dsh-tools.${hint}`] }
      const details = copies.flatMap((copy) => [
        `${join(modules, copy)} is a second copy of DSH's own, which breaks tool calls.`,
        `Find the plugin that brings it: dsh plugin --profile ${name} why ${copy.split(/[\\/]/).slice(-2).join('/')}`,
      ])
      const fix = `Then update that plugin, or remove it: dsh plugin --profile ${name} remove <plugin>`
      return { subject, state: 'fault', details: [...details, fix] }
    })
}
