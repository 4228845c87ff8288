import type { Command } from 'commander'
import type { Check } from '../doctor/check.ts'
import { EXIT } from '../exit.ts'
import { addVerb, examples, type Options } from '../flags.ts'
import { clean, paint, print, printJson } from '../output/print.ts'

const COLOURS = { ok: 'green', off: 'dim', fault: 'red' } as const

export function doctor(program: Command): void {
  addVerb(program, 'doctor', 'Say what is configured and what works, and how to fix what does not.')
    .option('--json', 'Print the checks as JSON.')
    .addHelpText('after', examples('doctor', 'doctor --profile web'))
    .action(async (options: Options) => {
      const { checkSearch } = await import('../doctor/search.ts')
      const { checkProfiles } = await import('../doctor/profiles.ts')
      const checks = [...(await checkSearch(options)), ...checkProfiles(options.profile)]
      if (checks.some(({ state }) => state === 'fault')) process.exitCode = EXIT.nothing
      if (options.json) printJson({ checks })
      else print(checks.flatMap(checkLines))
    })
}

function checkLines({ state, subject, details }: Check): string[] {
  return [
    `${paint(COLOURS[state], state.padEnd(5))} ${paint('bold', subject)}`,
    ...details.map((line) => `      ${clean(line)}`),
  ]
}
