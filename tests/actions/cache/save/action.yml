name: cache/save
description: Stores the paths that exist under the key.
inputs:
  path: {description: one on each line}
  key: {description: of the cache}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        KEY: ${{ inputs.key }}
        PATHS: ${{ inputs.path }}
      run: tar --ignore-failed-read -cf "$STORE/$KEY.tar" -T - <<<"$PATHS"
