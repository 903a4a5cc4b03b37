name: Nightly campaign

on:
  schedule:
    - cron: "17 18 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - {shard: 1, engine: libfuzzer, sanitizer: address}
          - {shard: 2, engine: libfuzzer, sanitizer: memory}
          - {shard: 3, engine: afl, sanitizer: address}
          - {shard: 4, engine: afl, sanitizer: address}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./
        with:
          time: ${{ vars.FUZZ_SECONDS || 1800 }}
          options: >-
            --engine ${{ matrix.engine }} --sanitizer ${{ matrix.sanitizer }}
            --seed ${{ github.run_number }}${{ matrix.shard }}

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          pattern: sharkfuzz-shard-*
          path: shards
      - run: scripts/build
      - run: build/sharkfuzz corpus merge shards
      - run: build/sharkfuzz corpus prune
      - run: build/sharkfuzz corpus stats
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: corpus-generated
          overwrite: true
          path: corpus/generated
