# Opens a pull request that applies the pending changesets, and publishes when it is merged.
name: Release

on:
  workflow_run:
    workflows: [Checks]
    types: [completed]
    branches: [main]

concurrency: release

jobs:
  release:
    # The pull request and npm's provenance both take the head of main, so that must be the commit that was checked.
    if: >-
      github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
      && github.event.workflow_run.head_sha == github.sha
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      pull-requests: write
      id-token: write
    env:
      TURBO_TELEMETRY_DISABLED: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: pnpm/action-setup@v6
      - uses: actions/setup-node@v7
        with:
          # Trusted publishing needs npm 11.5.1 or later, which comes with Node 24.
          node-version: 24
      - run: pnpm install --frozen-lockfile
      # Version 2 needs Changesets 3, which does not run on Node 20.
      - uses: changesets/action@v1
        with:
          version: pnpm run release:version
          # Each package's trusted publisher must allow `npm publish`: see CONTRIBUTING.md.
          publish: pnpm run release:trusted
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
