# A tag such as v0.2.0 makes a draft release, with the command for three systems and the committee's page.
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
  command:
    strategy:
      matrix:
        include:
          # An older Linux gives a binary that more of them can run.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: windows-latest, name: windows-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: asbsim-${{ github.ref_name }}-${{ matrix.name }}
      # The search runs some percent faster for this slower build.
      CARGO_PROFILE_RELEASE_INCREMENTAL: "false"
      CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1"
      CARGO_PROFILE_RELEASE_LTO: fat
    steps:
      - uses: actions/checkout@v5
      # Windows users then need no Visual C++ runtime.
      - if: runner.os == 'Windows'
        run: echo "RUSTFLAGS=-Ctarget-feature=+crt-static" >> "$GITHUB_ENV"
      - run: cargo install --locked --path . --root installed
      - name: Check that it is the tagged version, and that it gives the shipped results
        run: |
          test "$(installed/bin/asbsim --version)" = "asbsim ${GITHUB_REF_NAME#v}"
          installed/bin/asbsim run scenarios/ --quiet
          git diff --exit-code -- results
      - name: Pack it
        run: |
          mkdir "$NAME" packed
          cp installed/bin/* README.md LICENSE "$NAME"
          cp -r docs "$NAME"
          cp ~/.cargo/registry/src/*/notosans-*/fonts/LICENSE_OFL.txt "$NAME/LICENSE-Noto-Sans.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "packed/$NAME.zip" "$NAME"; else tar -czf "packed/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packed

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: web/build && mv web/dist/index.html "web/dist/asbsim-$GITHUB_REF_NAME.html"
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist

  publish:
    needs: [command, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag ./*
        env:
          GH_TOKEN: ${{ github.token }}
