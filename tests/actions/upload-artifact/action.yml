name: upload-artifact
description: Stores one folder's contents, or several paths from one folder.
inputs:
  name: {description: the artifact}
  path: {description: a pattern on each line}
  overwrite: {description: ignored}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        PATTERNS: ${{ inputs.path }}
      run: |
        mapfile -t patterns < <(grep '^[^!]' <<<"$PATTERNS")
        ((${#patterns[@]} > 1)) || patterns=("${patterns[0]}/*")
        mkdir -p "$STORE/$NAME"
        for pattern in "${patterns[@]}"; do
          compgen -G "$pattern" | xargs -r -d '\n' cp -rt "$STORE/$NAME" || true
        done
        # GitHub refuses a name with a colon.
        [[ -z $(find "$STORE/$NAME" -name '*:*') ]]
