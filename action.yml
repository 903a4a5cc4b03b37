name: sharkfuzz
description: Fuzzes a Baby Shark solver. A finding keeps the job red until the solver passes it.

inputs:
  core:
    description: The C or C++ sources that define shark_solve, one on each line.
    default: core/solve.c
  cflags:
    description: Flags for compiling and linking them.
  time:
    description: How long to fuzz, in seconds or as in 10m.
    default: "120"
  corpus:
    description: A folder of your own boards, which run beside those that come with sharkfuzz.
  options:
    description: More options of `sharkfuzz fuzz`, with spaces between them.
  variant:
    description: Any text. Runs of one job with different variants keep their states apart.
    default: ${{ toJSON(matrix) }}

outputs:
  artifact:
    description: The name of the artifact that has the findings, the summary and the corpus.
    value: ${{ steps.names.outputs.name }}

runs:
  using: composite
  steps:
    - id: names
      name: Name this campaign
      shell: bash
      env:
        VARIANT: ${{ inputs.variant }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" name'

    # A download that fails looks like a cache that is not there, so the cache is looked up first.
    - id: lookup
      name: Look for the last run's state
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.names.outputs.state }}
        key: ${{ steps.names.outputs.key }}
        restore-keys: ${{ steps.names.outputs.name }}-
        lookup-only: true
    - if: steps.lookup.outputs.cache-matched-key != ''
      name: Download it
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.names.outputs.state }}
        key: ${{ steps.lookup.outputs.cache-matched-key }}
    - id: unpack
      name: Unpack it
      shell: bash
      env:
        OUT: ${{ steps.names.outputs.out }}
        EXPECTED: ${{ steps.lookup.outputs.cache-matched-key }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" unpack'

    - name: Build, replay the findings, and fuzz
      shell: bash
      env:
        OUT: ${{ steps.names.outputs.out }}
        CORE: ${{ inputs.core }}
        CORE_FLAGS: ${{ inputs.cflags }}
        DURATION: ${{ inputs.time }}
        CORPUS: ${{ inputs.corpus }}
        MORE_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" fuzz'

    # State that could not be read is not replaced, or the next run would be a fresh green start.
    - id: pack
      if: always() && steps.unpack.outcome == 'success'
      name: Pack the state
      shell: bash
      env:
        OUT: ${{ steps.names.outputs.out }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" pack'
    - if: always() && steps.pack.outcome == 'success'
      name: Save it
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.names.outputs.state }}
        key: ${{ steps.names.outputs.key }}
    - if: always() && steps.unpack.outcome == 'success'
      name: Upload the results
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.names.outputs.name }}
        overwrite: true
        # A killed campaign leaves AFL++'s own folders, whose colons the upload refuses.
        path: |
          ${{ steps.names.outputs.out }}
          !${{ steps.names.outputs.out }}/engine-state
