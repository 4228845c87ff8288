import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { ENGLISH, HOME, hasModel, markerOf, PYTHON, SERVER } from './index.ts'

/** Installs each model that is missing, with what runs it. The multilingual one needs PyTorch. */
export function installEmbeddings(models: readonly string[]): void {
  const run = (file: string, ...args: string[]) =>
    execFileSync(file, args, { stdio: 'inherit', env: { ...process.env, HF_HOME: HOME } })
  for (const model of models.filter((model) => !hasModel(model))) {
    const runtime = model.startsWith(ENGLISH)
      ? ['onnxruntime~=1.32', 'tokenizers~=0.23', 'huggingface_hub~=2.9']
      : ['torch==2.13.0', 'sentence-transformers~=6.3']
    run('python3', '-m', 'venv', HOME)
    run(PYTHON, '-m', 'pip', 'install', '--quiet', ...runtime)
    run(PYTHON, SERVER, '--fetch', model)
    writeFileSync(markerOf(model), '')
  }
}
