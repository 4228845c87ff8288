import { CONTESTANTS, type Name } from './contestants.ts'
import type { Measure } from './measure.ts'
import { formatFigure, LABELS } from './table.ts'
import type { Results } from './targets.ts'

const PANELS: Measure[] = ['cold', 'memory', 'start', 'edit', 'ranked', 'exact']
const [MARGIN, PANEL_WIDTH, LABEL_WIDTH, BAR_WIDTH, ROW] = [20, 420, 160, 160, 21]
const COLOURS: Partial<Record<Name, string>> = { us: '#2f81f7', walk: '#79b8ff' }

/** The chart has its own background, so it is legible even where the page's theme is not the system's. */
const STYLE = `text { font: 12px system-ui, sans-serif; fill: #1f2328 } .title { font-size: 14px; font-weight: 600 }
.page { fill: #fff } @media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .page { fill: #0d1117 } }`

/** Bars on a linear scale from zero, shortest first. */
function panel(results: Results, measure: Measure): string[] {
  const bars = (Object.keys(results) as Name[])
    .flatMap((name) => {
      const value = results[name]?.[measure]
      return value === undefined ? [] : [{ name, value }]
    })
    .sort((a, b) => a.value - b.value)
  const title = measure === 'memory' ? 'Peak memory of a cold index' : LABELS[measure]
  return [
    `<text class="title">${title}</text>`,
    ...bars.flatMap(({ name, value }, at) => {
      const y = (at + 1) * ROW + 2
      const width = Math.max(1, Math.round((BAR_WIDTH * value) / bars[bars.length - 1].value))
      return [
        `<text y="${y}">${CONTESTANTS[name].label}</text>`,
        `<rect x="${LABEL_WIDTH}" y="${y - 11}" width="${width}" height="14" fill="${COLOURS[name] ?? '#8c959f'}"/>`,
        `<text x="${LABEL_WIDTH + width + 6}" y="${y}">${formatFigure(name, measure, value)}</text>`,
      ]
    }),
  ]
}

export function chart(results: Results, notes: number): string {
  const title = `${notes.toLocaleString('en')} notes. Shorter is better; each panel has its own scale.`
  const panelHeight = (Object.keys(results).length + 2) * ROW
  const [width, height] = [2 * PANEL_WIDTH + 2 * MARGIN, (PANELS.length / 2) * panelHeight + 2 * MARGIN + 10]
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}</style>`,
    `<rect class="page" width="${width}" height="${height}" rx="6"/>`,
    ...PANELS.flatMap((measure, at) => [
      `<g transform="translate(${MARGIN + (at % 2) * PANEL_WIDTH} ${MARGIN + 12 + Math.floor(at / 2) * panelHeight})">`,
      ...panel(results, measure),
      '</g>',
    ]),
    `<text x="${MARGIN}" y="${height - MARGIN}">${title}</text>`,
    '</svg>\n',
  ].join('\n')
}
