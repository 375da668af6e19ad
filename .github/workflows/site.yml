# Publishes this repository's own site. Once, under Settings, Pages, set Source to GitHub Actions.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: site
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - name: Build the site
        run: python3 run.py site
        env:
          # A repository variable, for a site that opens in French.
          SEASONKIT_LANGUAGE: ${{ vars.SEASONKIT_LANGUAGE }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: seasonkit-site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
