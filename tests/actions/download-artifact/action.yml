name: download-artifact
description: Copies each artifact that matches into a folder of its name.
inputs:
  pattern: {description: of the artifacts}
  path: {description: where they go}
runs:
  using: composite
  steps:
    - shell: bash
      env:
        PATTERN: ${{ inputs.pattern }}
        FOLDER: ${{ inputs.path }}
      run: mkdir -p "$FOLDER" && cp -r "$STORE"/$PATTERN "$FOLDER"
