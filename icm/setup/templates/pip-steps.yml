- uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
  with:
    python-version: "3.13"
- name: Install icm
  env:
    INSTALL_VARIABLES
  run: |
    pip install --quiet UV_PIN
    uv pip install --quiet --no-config --system-certs --python "$(command -v python)" "$REQUIREMENT"
- name: Check what this pull request introduces
  env:
    BASE: ${{ github.event.merge_group.base_sha || format('origin/{0}', github.base_ref) }}
  run: |
    icm lint --base "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
    icm lint --base "$BASE" --format github
