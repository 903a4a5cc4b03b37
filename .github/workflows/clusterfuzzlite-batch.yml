name: ClusterFuzzLite batch

# A run can upload the corpus only once, so each sanitizer has a run of its own.

on:
  schedule:
    - cron: "43 6 * * *"
    - cron: "43 8 * * *"
    - cron: "43 10 * * *"
  workflow_dispatch:
    inputs:
      sanitizer:
        type: choice
        options: [address, undefined, memory]

permissions:
  contents: read
  actions: read # to fetch the corpus that earlier runs kept as an artifact

concurrency: clusterfuzzlite-corpus

jobs:
  batch:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      SANITIZER: >-
        ${{ inputs.sanitizer
        || github.event.schedule == '43 8 * * *' && 'undefined'
        || github.event.schedule == '43 10 * * *' && 'memory'
        || 'address' }}
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c
          sanitizer: ${{ env.SANITIZER }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        env:
          REPORT_TIMEOUTS: "true" # or a hang stays green
        with:
          language: c
          sanitizer: ${{ env.SANITIZER }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
          report-unreproducible-crashes: true # or a failure that needs earlier calls stays green
          mode: batch
          fuzz-seconds: 3600
