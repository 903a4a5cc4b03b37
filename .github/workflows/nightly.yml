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
      # A cache cannot be rewritten, so each night saves a new one and restores the newest.
      - uses: actions/cache/restore@v5
        with:
          path: |
            sharkfuzz-out/corpus
            sharkfuzz-out/records
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.shard }}-
      - run: >-
          scripts/fuzz --time ${{ vars.FUZZ_SECONDS || 1800 }} --jobs 4
          --engine ${{ matrix.engine }} --sanitizer ${{ matrix.sanitizer }}
          --seed ${{ github.run_number }}${{ matrix.shard }}
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: |
            sharkfuzz-out/corpus
            sharkfuzz-out/records
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          overwrite: true
          # A killed campaign leaves AFL++'s own folders, whose colons the upload refuses.
          path: |
            sharkfuzz-out
            !sharkfuzz-out/engine-state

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
          pattern: shard-*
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
