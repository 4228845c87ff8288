# A company API of its own shape. Give its endpoint in ACME_SEARCH_URL or as `url` here.
#
#   GET <url>?q=...&per_page=5        X-Api-Key: <the credential WIKI_TOKEN>
#   { "data": { "count": 1, "items": [{ "id": 7, "name": "...", "excerpt": "...", "updated": "2026-03-14" }] } }
- id: search-acme
  config:
    apiKeyEnv: WIKI_TOKEN
    request:
      method: GET
      params:
        q: "{query}"
        per_page: "{limit}"
      auth:
        header: X-Api-Key
    response:
      rows: data.items
      urlTemplate: /pages/{id}
      title: name
      snippet: excerpt
      publishedAt: updated
      total: data.count
