// Builds the package in the working directory into a few flat files. Node takes about a millisecond to load each
// module, so one file for each source file would slow DSH's boot and every command.
import { existsSync, globSync, readFileSync, rmSync } from 'node:fs'
import { basename, isAbsolute } from 'node:path'
import { defineConfig } from 'rolldown'

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'))
const exported = Array.from(JSON.stringify(exports).matchAll(/dist\/([\w-]+)\.d\.ts/g), ([, name]) => `src/${name}.ts`)
const entries = globSync([...exported, 'src/main.ts', 'src/**/*-worker.ts'])

export default defineConfig({
  input: Object.fromEntries(entries.map((file) => [basename(file, '.ts'), file])),
  // The helpers that stand in for syntax that Node 22 lacks, such as `using`, are no dependency: they are bundled.
  external: (id) => !id.startsWith('.') && !isAbsolute(id) && !id.startsWith('@oxc-project/runtime/'),
  platform: 'node',
  transform: { target: 'node22.19' },
  logLevel: 'warn',
  plugins: [
    {
      // What an earlier build left would be packed. `cleanDir` would also take the declarations that tsc just wrote.
      name: 'remove-leftovers',
      writeBundle(_options, written) {
        const chunks = globSync('chunk-*.js', { cwd: 'dist' }).filter((file) => !(file in written))
        const hasSource = (file: string): boolean =>
          ['.ts', '.tsx'].some((end) => existsSync(`src/${file.replace(/\.d\.ts$/, end)}`))
        const declarations = globSync('**/*.d.ts', { cwd: 'dist' }).filter((file) => !hasSource(file))
        for (const file of [...chunks, ...declarations]) rmSync(`dist/${file}`, { force: true })
      },
    },
  ],
  output: { dir: 'dist', chunkFileNames: 'chunk-[name].js' },
})
