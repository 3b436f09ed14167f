# Publishes the playground on GitHub Pages. It needs one setting: Settings > Pages > Source: GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci --ignore-scripts
      - run: npm run build:app
        env:
          # Without this variable, links lead to wherever the site is served.
          NARROWCAST_PUBLIC_URL: ${{ vars.NARROWCAST_PUBLIC_URL }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/app
      - id: deploy
        uses: actions/deploy-pages@v4
