# The dsh-search bundle. To change a row, name its id in your profile's cordis.patch.yml.
- insert:
    - id: search
      name: "@dsh-search/search"

    # Searches `root`, else the folder in NOTES_ROOT, else ~/notes.
    - id: search-local-notes
      name: "@dsh-search/provider-local-notes"

    # Searches `url`, else the endpoint in ACME_SEARCH_URL. Without either it is unavailable.
    - id: search-acme
      name: "@dsh-search/provider-acme"

    - id: search-tool-notes
      name: "@dsh-search/tool-notes"

    # knowledge_search. Without a company URL it would only repeat note_search, so it waits for one.
    - id: search-tool-search
      name: "@dsh-search/tool-search"
      config:
        providers: [local-notes, acme]
        whenAvailable: acme

    # Takes the place of public web search, so it is off until overlays/web-bridge.yml turns it on.
    - id: search-web-bridge
      name: "@dsh-search/web-bridge"
      disabled: true

    # Result cards and settings in `dsh web`. Does nothing elsewhere.
    - id: search-ui-cards
      name: "@dsh-search/ui-cards"
