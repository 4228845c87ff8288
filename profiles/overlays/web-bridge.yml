# Stock web_search answers from the company's search, and no longer from the public web.
- id: search-web-bridge
  disabled: false
  config:
    providers: [acme]

- id: web
  config:
    searchProvider: dsh-search
