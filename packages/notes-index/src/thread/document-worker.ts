import { workerData } from 'node:worker_threads'
import { contentOf, type Outcome } from '../documents/content.ts'
import { serve } from './channel.ts'

export interface DocumentApi {
  read(path: string): Promise<Outcome>
}

serve<DocumentApi>({ read: (path) => contentOf(workerData, path) })
