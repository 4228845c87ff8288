name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: ci
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # the release branch
      id-token: write # provenance
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the packages' version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version profiles/package.json)"
      - run: pnpm install --frozen-lockfile
      - run: pnpm build
      - name: Name this repository in each package, as provenance requires
        run: |
          for folder in packages/* profiles; do
            (cd "$folder" && npm pkg set repository.type=git repository.directory="$folder" \
              repository.url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
      - name: Publish to npm
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          npm config set --location=user //registry.npmjs.org/:_authToken "$NPM_TOKEN"
          pnpm --recursive publish --access public --provenance --no-git-checks
      - name: Push the release branch
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          pnpm bundle --branch
          git push origin release
