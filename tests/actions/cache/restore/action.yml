name: cache/restore
description: Restores the cache with the key, or else the newest whose key starts with the prefix.
inputs:
  path: {description: ignored}
  key: {description: of the cache}
  restore-keys: {description: the prefix}
  lookup-only: {description: whether to leave it where it is}
outputs:
  cache-matched-key:
    description: The key of the cache that was found.
    value: ${{ steps.restore.outputs.key }}
runs:
  using: composite
  steps:
    - id: restore
      shell: bash
      env:
        PREFIX: ${{ inputs.restore-keys || inputs.key }}
        LOOKUP_ONLY: ${{ inputs.lookup-only }}
      # As on GitHub, a download that fails is no error.
      run: |
        newest=$(find "$STORE" -maxdepth 1 -name "$PREFIX*.tar" | sort | tail -n 1)
        echo "key=$(basename "$newest" .tar)" >>"$GITHUB_OUTPUT"
        [[ $LOOKUP_ONLY == true ]] || tar -xf "$newest" || true
