name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python packaging/bootstrap.py test

  build:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        # An old Linux, as the application runs only where the C library is as new as the one it was built with.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: packaging/constraints.txt
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - name: Build the archive, the disk image or the installer
        run: python packaging/bootstrap.py build
      - name: Smoke-test the commands and the window
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool
          python packaging/smoke.py dist/lectern-*
      - name: Install, and smoke-test the commands
        if: runner.os != 'Linux'
        run: python packaging/smoke.py dist/lectern-* --no-window
      - uses: actions/upload-artifact@v4
        with:
          name: lectern-${{ runner.os }}
          path: dist/lectern-*
          compression-level: 0
