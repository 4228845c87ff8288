# The notes that `dsh-search push` keeps in OpenSearch, as the company's search. Give the endpoint, such as
# https://search.example.com/team-notes/_search, as `url` here or in ACME_SEARCH_URL.
# If it needs a login, set ACME_SEARCH_API_KEY to user:password.
- id: search-acme
  config:
    preset: opensearch
    # A hit needs its snippet, and not the whole note.
    request:
      params: { _source_excludes: content }
    # Notes are text, even where they look like HTML.
    response:
      plain: [_source.title, highlight.content, _source.description]
