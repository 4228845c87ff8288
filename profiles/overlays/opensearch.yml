# An OpenSearch index as the company's search. Give its endpoint, such as
# https://search.example.com/wiki/_search, in ACME_SEARCH_URL or as `url` here.
# If it needs a login, set ACME_SEARCH_API_KEY to user:password.
- id: search-acme
  config:
    preset: opensearch
