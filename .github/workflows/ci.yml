name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: lint
          create-args: -c conda-forge actionlint
      - run: micromamba run -n lint actionlint
      - run: .ci/run
