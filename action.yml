name: ctdc
description: Fail if a C or C++ library breaks the programs that were built for its last release.
inputs:
  arguments:
    description: Options for ctdc breaking, and any headers. With no headers, it builds the project.
    default: ''
runs:
  using: composite
  steps:
    - id: keys
      shell: bash
      run: '"$GITHUB_ACTION_PATH/build-aux/action" keys'
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/ctdc
        key: ctdc-${{ steps.keys.outputs.program }}
    - uses: actions/cache@v4
      with:
        path: ~/.cache/ctdc
        key: ctdc-builds-${{ steps.keys.outputs.builds }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/build-aux/action" install'
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/build-aux/action" check'
      env:
        CTDC_ARGUMENTS: ${{ inputs.arguments }}
