# Builds the playground, for the two workflows that publish it.
name: Page

on: workflow_call

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: sudo apt-get update && sudo apt-get install -y clang llvm
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: npm ci && npm run build && cp dist/index.html dist/topple.html
        working-directory: editors/web
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: editors/web/dist/topple.html
