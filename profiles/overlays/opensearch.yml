# An OpenSearch index as the company's search. Give its endpoint, such as
# https://search.example.com/wiki/_search, in ACME_SEARCH_URL or as `url` here.
- id: search-acme
  config:
    preset: opensearch
