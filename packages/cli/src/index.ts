export { callTool, type Runtime, startRuntime, textOf } from './runtime.ts'
