name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  versions:
    runs-on: ubuntu-24.04
    outputs:
      oldest: ${{ steps.read.outputs.oldest }}
      newest: ${{ steps.read.outputs.newest }}
    steps:
      - uses: actions/checkout@v5
      - name: Refuse a tag that is not the version, and read which Pythons are declared
        id: read
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
        run: python3 packaging/release_info.py "$TAG" >> "$GITHUB_OUTPUT"

  test:
    needs: versions
    strategy:
      fail-fast: false
      matrix:
        include:
          - python: ${{ needs.versions.outputs.oldest }}
            command: .ci/run
          - python: ${{ needs.versions.outputs.newest }}
            command: .ci/run
          - python: ${{ needs.versions.outputs.oldest }}
            command: python packaging/check_minimums.py
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the libraries that Qt draws with
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends \
            libegl1 libgl1 libglib2.0-0t64 libxkbcommon0 libfontconfig1 libdbus-1-3
      - run: ${{ matrix.command }}

  linux:
    needs: versions
    runs-on: ubuntu-24.04
    container: debian:12 # a bundle needs a glibc as new as its builder's
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: packaging/linux.sh build
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          if-no-files-found: error
          path: |
            dist/*.whl
            dist/*.tar.gz
            dist/*.deb

  install-deb:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        system: ["debian:12", "ubuntu:22.04", "ubuntu:24.04"]
    runs-on: ubuntu-24.04
    container: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: linux
          path: dist
      - run: packaging/linux.sh install

  windows-and-mac:
    needs: versions
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12" # the one that packaging/wine tries
      - run: python run.py --test
      - run: python packaging/make.py bundle
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - if: runner.os == 'Windows'
        run: python packaging/make.py installer
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.zip
            dist/*-setup.exe

  draft:
    if: github.ref_type == 'tag'
    needs: [test, install-deb, windows-and-mac]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release, so that its packages can be tried first
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
