name: icm
description: Checks what a pull request does to the context that coding agents read.

inputs:
  base:
    description: >-
      The branch or commit to compare with. By default it is the pull request's base;
      with none, the whole repository is checked.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  sarif:
    description: A file to write the findings to as SARIF.
    default: ""
  online:
    description: >-
      With "true", check that cited issues exist, and compare the change with its issue's plan.
      The job then needs `issues: read`.
    default: "false"
  working-directory:
    description: The checkout to check.
    default: .
  token:
    description: Fetches the history that the checkout lacks and, with `online`, reads issues.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install icm
      shell: bash
      # It runs outside the checkout, whose modules and settings a pull request controls.
      run: |
        cd "$GITHUB_ACTION_PATH"
        python3 -I -m pip install --quiet --upgrade --target "$RUNNER_TEMP/icm-uv" -c constraints.txt uv
        python3 -I -m venv --without-pip "$RUNNER_TEMP/icm"
        "$RUNNER_TEMP/icm-uv/bin/uv" pip install --quiet --no-config --system-certs \
          --python "$RUNNER_TEMP/icm" -c constraints.txt .

    - name: Fetch the history
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
        TOKEN: ${{ inputs.token }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        fetch() {
          # The empty value drops a header that the checkout may have stored.
          local key="http.$GITHUB_SERVER_URL/.extraheader"
          local credential; credential=$(printf 'x-access-token:%s' "$TOKEN" | base64 | tr -d '\n')
          GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0="$key" GIT_CONFIG_VALUE_0="" \
            GIT_CONFIG_KEY_1="$key" GIT_CONFIG_VALUE_1="Authorization: Basic $credential" \
            git fetch --quiet --no-tags "$@"
        }
        if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
          fetch --unshallow origin "$(git rev-parse HEAD)"
        fi
        if [ -n "$BASE" ]; then
          # GitHub merges into the branch as it is now, while the event may name an older commit.
          merged=$(git rev-parse --verify --quiet HEAD^2 || echo none)
          if [ "$BASE" = "$PULL_BASE" ] && [ "$merged" = "$PULL_HEAD" ]; then
            commit=$(git rev-parse HEAD^1)
          elif ! commit=$(git rev-parse --verify --quiet --end-of-options "$BASE^{commit}"); then
            fetch --end-of-options origin "${BASE#origin/}"
            commit=$(git rev-parse FETCH_HEAD)
          fi
          echo "$commit" > "$RUNNER_TEMP/icm/base"
        else
          rm -f "$RUNNER_TEMP/icm/base"
        fi

    - name: Check the context
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SARIF: ${{ inputs.sarif }}
        ONLINE: ${{ inputs.online }}
        TOKEN: ${{ inputs.token }}
      run: |
        PATH="$RUNNER_TEMP/icm/bin:$RUNNER_TEMP/icm/Scripts:$PATH"
        export ICM_CACHE_DIR="$RUNNER_TEMP/icm/cache"
        lint=(icm lint)
        [ ! -e "$RUNNER_TEMP/icm/base" ] || lint+=(--base "$(cat "$RUNNER_TEMP/icm/base")")
        if [ "$ONLINE" = true ]; then
          export GITHUB_TOKEN="$TOKEN"
          lint+=(--online)
        fi
        status=0
        "${lint[@]}" --format github || status=$?
        [ "$status" -le 1 ] || exit "$status"
        "${lint[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || [ $? -eq 1 ]
        [ -z "$SARIF" ] || "${lint[@]}" --format sarif > "$SARIF" 2> /dev/null || [ $? -eq 1 ]
        exit "$status"
