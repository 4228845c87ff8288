# A second folder of notes. knowledge_search covers both; the note tools keep to the first.
- insert:
    - id: search-work-notes
      name: "@dsh-search/provider-local-notes"
      config:
        id: work-notes
        root: ~/work-notes

- id: search-tool-notes
  config:
    provider: local-notes

# Add acme to this list if you also have a company URL.
- id: search-tool-search
  config:
    providers: [local-notes, work-notes]
