import { parseUrl } from '@dsh-search/http'
import { refusal, type Saved, type SettingsSection } from '@dsh-search/search'
import { type Config, mappingOf } from './config.ts'
import { DEFAULT_CREDENTIAL } from './credential.ts'
import { PRESETS } from './presets.ts'
import { isSearchEndpoint } from './request.ts'

type Field = 'url' | 'preset' | 'apiKeyEnv'

const SECRET_PARAMETER = /(?:key|token|secret|password|passwd|pwd|auth|authorization|signature|credential)$|^sig$/i
/** A word of a variable's name. A key has lower case or punctuation in it, or a longer run of letters and digits. */
const NAME_WORD = /^(?:[A-Z]{1,15}\d{0,4}|[A-Z\d]{1,5})$/

function isCredentialName(text: string): boolean {
  return /^[A-Z]/.test(text) && text.split('_').every((word) => NAME_WORD.test(word))
}

/** No reason quotes a value, which may be a key pasted in the wrong place. */
function checkUrl(text: string): void {
  const url = URL.parse(text)
  const parameters = new URLSearchParams(`${url?.search}&${url?.hash.slice(1)}`)
  if (url?.username || url?.password || [...parameters.keys()].some((name) => SECRET_PARAMETER.test(name))) {
    throw refusal(
      'url',
      'secret',
      "The URL holds a user name, password or key. Keep that in DSH's credentials, and give only its name here.",
    )
  }
  try {
    parseUrl(text)
  } catch {
    throw refusal('url', 'notUrl', 'Give the whole address, starting with https:// or http://.')
  }
}

/** Refuses fields that are each good, but could not search together. */
function checkTogether(config: Config): void {
  const mapping = mappingOf(config)
  const url = URL.parse(config.url ?? '')
  if (url && !isSearchEndpoint(url, mapping)) {
    throw refusal('url', 'notEndpoint', `For this kind of server, the URL ends in ${mapping.searchPath?.example}`)
  }
  if (config.apiKeyEnv && mapping.request.auth === 'none') {
    throw refusal('apiKeyEnv', 'noAuth', 'This kind of server takes no key. Clear the name, or set request.auth.')
  }
}

/** A saved preset may be one that this version lacks: `mappingOf` refuses it. */
export function withSettings(config: Config, saved: Saved<Field>): Config {
  return { ...config, ...saved } as Config
}

export function acmeSection(config: Config): SettingsSection<Field> {
  const url = URL.parse(config.url ?? '')
  const name = config.apiKeyEnv || DEFAULT_CREDENTIAL
  const presets = Object.keys(PRESETS)
  return {
    id: config.id,
    kind: 'acme',
    inherited: {
      url: url?.protocol.startsWith('http') ? url.origin + url.pathname : '',
      preset: config.preset,
      apiKeyEnv: isCredentialName(name) ? name : '',
    },
    choices: { preset: presets },
    check(changed, saved) {
      if (Object.keys(changed).length === 0) return
      if (changed.url) checkUrl(changed.url)
      if (changed.apiKeyEnv && !isCredentialName(changed.apiKeyEnv)) {
        throw refusal(
          'apiKeyEnv',
          'notName',
          `Give the credential's name in capitals, such as ${DEFAULT_CREDENTIAL}, never the key itself.`,
        )
      }
      if (saved.preset && !presets.includes(saved.preset)) {
        throw refusal('preset', 'unknown', `Choose one of: ${presets.join(', ')}.`)
      }
      checkTogether(withSettings(config, saved))
    },
  }
}
