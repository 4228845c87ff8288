// Usage: summary.js REPORT FOLDER...
// Sums the vitest JSON report in each package folder. Exits with 1 if a test failed or none passed.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const [reportPath, ...folders] = process.argv.slice(2)
const readJson = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined)
let passed = 0
let failed = 0

for (const folder of folders) {
  if (!readJson(join(folder, 'package.json'))?.scripts?.test) continue
  const report = readJson(join(folder, reportPath))
  if (!report?.testResults.length) {
    console.log(`FAILED: ${folder} ran no test`)
    failed += 1
    continue
  }
  // A file that fails to load, or fails in a hook, has no failed test to count.
  const brokenFiles = report.testResults.filter(
    (file) => file.status === 'failed' && !file.assertionResults.some((test) => test.status === 'failed'),
  )
  passed += report.numPassedTests
  failed += report.numFailedTests + brokenFiles.length
  if (report.numPendingTests) console.log(`${folder} skipped ${report.numPendingTests} of its tests`)
}

console.log(`${passed} passed, ${failed} failed`)
process.exitCode = failed > 0 || passed === 0 ? 1 : 0
