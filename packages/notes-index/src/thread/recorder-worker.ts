import { workerData } from 'node:worker_threads'
import { recordOf } from '../sync/record.ts'
import { serve } from './channel.ts'

export interface RecorderApi {
  record(paths: readonly string[]): ReturnType<typeof recordOf>[]
}

serve<RecorderApi>({ record: (paths) => paths.map((path) => recordOf(workerData, path)) })
