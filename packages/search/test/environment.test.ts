import { Context } from '@deepseek-ai/cordis'
import { createLaunchEnvironmentSnapshot, DSH_LAUNCH_ENVIRONMENT_KEY } from '@deepseek-ai/dsh-launch-environment'
import { afterEach, expect, test, vi } from 'vitest'
import { trustedEnv } from '../src/index.ts'

afterEach(() => vi.unstubAllEnvs())

test.each([
  ['the process sets a value', { process: '/mine' }, '/mine'],
  ["the DSH home's .env sets a value", { 'user-env': '/home' }, '/home'],
  ['the process wins over both files', { process: '/mine', 'project-env': '/cloned', 'user-env': '/home' }, '/mine'],
  ["the working directory's .env sets nothing", { 'project-env': '/cloned' }, undefined],
  ["the working directory's .env hides nothing", { 'project-env': '/cloned', 'user-env': '/home' }, '/home'],
  ['a blank value is unset', { process: ' ' }, undefined],
])('under the launcher, %s', async (_, layers, expected) => {
  // The launcher copies every layer into process.env.
  vi.stubEnv('NOTES_ROOT', layers.process ?? layers['project-env'] ?? layers['user-env'])
  const inputs = Object.entries(layers).map(([source, NOTES_ROOT]) => ({ source, values: { NOTES_ROOT } }))
  const ctx = new Context()
  ctx.provide(DSH_LAUNCH_ENVIRONMENT_KEY, createLaunchEnvironmentSnapshot(inputs))
  const seen = []
  await ctx.plugin((scope) => void seen.push(trustedEnv(scope, 'NOTES_ROOT')))
  expect(seen).toEqual([expected])
})

test.each([
  [' /mine ', '/mine'],
  ['', undefined],
  [undefined, undefined],
])('without the launcher, %o in process.env reads as %o', (value, expected) => {
  vi.stubEnv('NOTES_ROOT', value)
  expect(trustedEnv(new Context(), 'NOTES_ROOT')).toBe(expected)
})
