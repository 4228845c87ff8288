import { once } from 'node:events'
import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { createLaunchEnvironmentSnapshot, DSH_LAUNCH_ENVIRONMENT_KEY } from '@deepseek-ai/dsh-launch-environment'
import { callTool, startRuntime, textOf } from '@dsh-search/cli'
import { mountRows } from '@dsh-search/profiles'
import { onTestFinished } from 'vitest'
import { serveLoopback } from './loopback.ts'

export interface Received {
  method?: string
  url: string
  headers: IncomingHttpHeaders
  body: string
  /** Settles when the reply has ended or its connection has closed. */
  closed: Promise<unknown>
}

type Handler = (response: ServerResponse, request: Received, count: number) => unknown

export function json(value: unknown, status = 200, headers = {}): Handler {
  return (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value))
}

/** A loopback server that records its requests, until the test ends. */
export async function recordingServer(handler: Handler) {
  const received: Received[] = []
  const { server, origin, close } = await serveLoopback(async (incoming, response) => {
    const { method, url = '', headers } = incoming
    const request = { method, url, headers, closed: once(response, 'close'), body: await text(incoming) }
    handler(response, request, received.push(request))
  })
  onTestFinished(close)
  return { server, origin, url: `${origin}/api/search`, received, close }
}

type Variables = Record<string, string | undefined>

/** The tool runtime with acme as its only source, launched with `env`, and with `projectEnv` in the folder's `.env`. */
export async function openAcme(config: Record<string, unknown>, env: Variables = {}, projectEnv: Variables = {}) {
  const runtime = await startRuntime([])
  onTestFinished(() => runtime[Symbol.asyncDispose]())
  const layers = [
    { source: 'process', values: env },
    { source: 'project-env', values: projectEnv },
  ]
  runtime.ctx.provide(DSH_LAUNCH_ENVIRONMENT_KEY, createLaunchEnvironmentSnapshot(layers))
  await mountRows(runtime.ctx, [{ id: 'search', name: '@dsh-search/search' }])
  await runtime.ctx.plugin(await import('@dsh-search/provider-acme'), config)
  await runtime.ctx.plugin(await import('@dsh-search/tool-search'), { providers: ['acme'] })
  return {
    ctx: runtime.ctx,
    async search(query = 'vpn', signal?: AbortSignal) {
      const result = await callTool(runtime, 'knowledge_search', { query }, signal)
      return { ...result, text: textOf(result), code: result.error?.info?.code }
    },
  }
}
