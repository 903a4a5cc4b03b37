name: cache/restore
description: Restores the caches whose keys start with the prefix.
inputs:
  path: {description: ignored}
  key: {description: ignored}
  restore-keys: {description: the prefix}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PREFIX: ${{ inputs.restore-keys }}
      run: find "$STORE" -maxdepth 1 -name "$PREFIX*.tar" -exec tar -xf {} ';'
