name: Each change

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        debian: [bookworm, trixie]
    container:
      image: buildpack-deps:${{ matrix.debian }}
      options: --cap-add SYS_PTRACE # for LeakSanitizer and gdb
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: scripts/test --all
      - run: scripts/coverage

  newest-clang:
    runs-on: ubuntu-24.04
    container:
      image: buildpack-deps:bookworm
      options: --cap-add SYS_PTRACE
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Put the newest packaged clang first on the PATH
        run: |
          apt-get update
          version=$(apt-cache pkgnames clang- | sed -n 's/^clang-\([0-9]*\)$/\1/p' | sort -n | tail -n 1)
          apt-get install -y "clang-$version" "libclang-rt-$version-dev" "llvm-$version-dev"
          echo "/usr/lib/llvm-$version/bin" >>"$GITHUB_PATH"
      - run: scripts/test --all

  lint:
    # Formatters and linters differ between versions; the tree is kept clean under Debian 12's.
    runs-on: ubuntu-24.04
    container: buildpack-deps:bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: scripts/lint

  campaign:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    concurrency: campaign-${{ github.ref }} # Each run goes on from the last.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        with:
          time: ${{ vars.FUZZ_SECONDS || 120 }}
