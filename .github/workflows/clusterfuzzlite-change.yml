name: ClusterFuzzLite on a pull request

on:
  pull_request:

permissions:
  contents: read
  actions: read # to fetch the corpus that batch runs keep as an artifact

jobs:
  fuzz:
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
          report-unreproducible-crashes: true # or a failure that needs earlier calls stays green
          mode: code-change
          fuzz-seconds: 300
