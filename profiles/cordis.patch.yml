# The dsh-search bundle. To change a row, name its id in your profile's cordis.patch.yml.
- insert:
    - id: search
      name: "@dsh-search/search"

    # Searches `root`, else the folder in NOTES_ROOT, else ~/notes.
    - id: search-local-notes
      name: "@dsh-search/provider-local-notes"

    - id: search-tool-notes
      name: "@dsh-search/tool-notes"
