import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { execaNode } from 'execa'
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import { isolatedEnv, openHost } from './host.ts'
import { DSH_BIN } from './install.ts'
import { type Step, scriptedModel } from './model.ts'

const onPath = (name: string) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))
const CHROMIUM = [...['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath), chromium.executablePath()].find(
  existsSync,
)

/** Why the browser tests skip, or `false`. In CI they never skip. */
export const NO_BROWSER = !CHROMIUM && !process.env.CI && 'needs Chromium on the PATH'

type Host = Pick<Awaited<ReturnType<typeof openHost>>, 'userHome' | 'home' | 'cwd'>

/** Real `dsh web` with the bundle and a scripted model, in Chromium, ready for a prompt. Use it with `await using`. */
export async function openWeb(env: Record<string, string> = {}) {
  await using stack = new AsyncDisposableStack()
  const host = stack.use(await openHost('web'))
  const web = stack.use(await serveWeb(host, env))
  const owned = stack.move()
  return { ...web, host, [Symbol.asyncDispose]: () => owned.disposeAsync() }
}

/** As `openWeb`, for a DSH home that has the bundle already. */
export async function serveWeb({ userHome, home, cwd }: Host, env: Record<string, string> = {}, bin = DSH_BIN) {
  await using stack = new AsyncDisposableStack()
  const script: Step[] = []
  const model = stack.use(await scriptedModel(script))
  const server = execaNode(bin, ['web', '--no-open', '--port', '0'], {
    cwd,
    stdin: 'ignore',
    reject: false,
    extendEnv: false,
    env: { ...isolatedEnv(userHome), DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', ...model.env, ...env },
  })
  stack.defer(async () => {
    server.kill()
    await server
  })
  const listening = new Promise<string>((resolve, reject) => {
    createInterface(server.stdout).on('line', (line) => {
      const [address] = /http:\/\/127\.0\.0\.1:\d+\S*/.exec(line) ?? []
      if (address) resolve(address)
    })
    server.then(({ stderr }) => reject(new Error(`dsh web did not start: ${stderr}`)))
  })
  const url = await listening
  const browser = stack.use(await chromium.launch({ executablePath: CHROMIUM }))

  /** What the pages threw and did not catch. */
  const errors: Error[] = []
  /** Another visitor, such as one with `locale: 'zh-CN'` or `colorScheme: 'dark'`. */
  async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
    const page = await browser.newPage({ locale: 'en-US', viewport: { width: 1200, height: 900 }, ...options })
    page.on('pageerror', (error) => errors.push(error))
    await page.goto(url)
    return page
  }

  const page = await newPage()
  await page.getByRole('button', { name: 'Continue' }).click()
  await page.getByRole('textbox', { name: 'Choose workspace' }).click()
  await page.getByRole('button', { name: 'Edit path' }).click()
  await page.getByRole('textbox', { name: 'Edit path' }).fill(cwd)
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Open', exact: true }).click()
  const composer = page.locator('textarea:enabled:not([readonly])')
  await composer.waitFor()

  const owned = stack.move()
  return {
    url,
    page,
    newPage,
    errors,
    requests: model.requests,
    /** Sends a prompt. The model takes `steps` and then says `answer`, which must be new to the page. */
    async ask(
      steps: Step[],
      prompt = 'Look in my notes.',
      answer = `Finished at step ${script.length + steps.length}.`,
    ) {
      script.push(...steps, answer)
      await composer.fill(prompt)
      await composer.press('Enter')
      await page.getByText(answer, { exact: true }).waitFor()
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  }
}
