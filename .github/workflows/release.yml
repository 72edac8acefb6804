name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest] # not the newest Linux, since a bundle needs its builder's glibc
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Test, then build the wheel, the sdist and the .deb
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends dpkg-dev libegl1 libgl1 libglib2.0-0t64 libfontconfig1 \
            libcups2t64 libdbus-1-3 libxkbcommon-x11-0 libx11-xcb1 libwayland-client0 libwayland-cursor0 \
            libwayland-egl1 libxcb-{cursor0,icccm4,keysyms1,image0,render-util0,shape0,xkb1,randr0}
          .ci/run
          python packaging/check_minimums.py
          python packaging/make.py wheel
          .venv/bin/python packaging/check_wheel.py "$PWD"/dist/*.whl
          python packaging/make.py deb
      - name: Test
        if: runner.os != 'Linux'
        run: python run.py --test
      - name: Build the bundle
        run: python packaging/make.py bundle
      - name: Build the installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --no-progress --yes
          python packaging/make.py installer
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            dist/*.whl
            dist/*.tar.gz
            dist/*.deb
            dist/*.zip
            dist/*-setup.exe

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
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
