# These stand in for GitHub's actions under act. Artifacts and caches are folders of $STORE.
name: checkout
description: Links to one checkout, so that the jobs share its build.
inputs:
  persist-credentials: {description: ignored}
runs:
  using: composite
  steps:
    - shell: bash
      # act cannot read an action.yml that is a link.
      run: |
        ln -s "$CHECKOUT"/* . && ln -sfn "$CHECKOUT/build" build
        [[ ! -e action.yml ]] || cp --remove-destination "$CHECKOUT/action.yml" .
