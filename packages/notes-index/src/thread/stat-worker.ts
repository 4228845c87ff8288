import { workerData } from 'node:worker_threads'
import { type StatApi, statFromBack } from '../walk/stats.ts'
import { serve } from './channel.ts'

serve<StatApi>({ stat: (paths, board) => statFromBack(workerData, paths, board) })
