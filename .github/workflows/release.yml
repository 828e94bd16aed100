# A tag such as v0.1.0 drafts a release with a program, a wheel and a .vsix for each platform, and the playground.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x64, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, platform: linux-arm64, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, platform: darwin-arm64, target: aarch64-apple-darwin }
          - { os: macos-latest, platform: darwin-x64, target: x86_64-apple-darwin }
          - { os: windows-latest, platform: win32-x64, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      PROGRAM: topple${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - if: runner.os == 'Linux'
        name: Install the linker for an old glibc
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild
          echo "$RUNNER_TEMP/zig/bin" >>"$GITHUB_PATH"
      - name: Test and build
        env:
          RUSTUP_TOOLCHAIN: stable
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo test --locked
          .ci/release "$TARGET"
      - name: Pack
        run: |
          mkdir release
          cp "target/$TARGET/release/$PROGRAM" .
          tar -czf "release/topple-$PLATFORM.tar.gz" "$PROGRAM" LICENSE README.md
          cd editors/vscode
          npm ci
          npm run package -- "$PLATFORM" "../../$PROGRAM"
          mv topple.vsix "../../release/topple-$PLATFORM.vsix"
      - name: Build the wheel
        env:
          RUSTUP_TOOLCHAIN: stable
        run: |
          [[ $RUNNER_OS == Linux ]] && flags=(--zig --compatibility manylinux_2_28)
          pipx run --spec 'maturin[zig]' maturin build --release --target "$TARGET" --out release "${flags[@]}"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: release

  page:
    uses: ./.github/workflows/page.yml

  draft:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
