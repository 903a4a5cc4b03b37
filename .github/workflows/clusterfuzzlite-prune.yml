name: ClusterFuzzLite prune

# Batch mode only ever adds to its corpus. A prune in the same run could not upload its result.

on:
  schedule:
    - cron: "43 13 * * *"
  workflow_dispatch:

permissions:
  contents: read
  actions: read # to fetch the corpus that earlier runs kept as an artifact

concurrency: clusterfuzzlite-corpus

jobs:
  prune:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        env:
          REPORT_TIMEOUTS: "true" # or a hang stays green
        with:
          language: c
          sanitizer: address
          github-token: ${{ secrets.GITHUB_TOKEN }}
          mode: prune
          fuzz-seconds: 600
