name: upload-artifact
description: Stores one folder's contents.
inputs:
  name: {description: the artifact}
  path: {description: the folder on its first line}
  overwrite: {description: ignored}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        PATTERNS: ${{ inputs.path }}
      run: |
        rm -rf "${STORE:?}/$NAME"
        cp -r "$(head -n 1 <<<"$PATTERNS")" "$STORE/$NAME"
        # GitHub refuses a name with a colon.
        [[ -z $(find "$STORE/$NAME" -name '*:*') ]]
