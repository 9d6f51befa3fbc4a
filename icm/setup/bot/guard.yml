# Fails an agent's pull request that touches a protected path.
name: icm guard

on:
  pull_request:
  merge_group: # A merge queue waits for every required check. There the job is skipped, and passes.

permissions: {}

concurrency:
  group: icm-guard-${{ github.ref }}
  cancel-in-progress: true

env:
  ICM_INSTALL: INSTALL_REQUIREMENT

jobs:
  guard:
    name: No protected path
    # Every app counts as an agent, except those whose job is to update pipelines and hooks.
    # If your agent uses a person's kind of account, name it in the variable ICM_AGENT_LOGIN.
    if: >-
      github.event_name == 'pull_request' &&
      (github.event.pull_request.user.login == vars.ICM_AGENT_LOGIN ||
      (github.event.pull_request.user.type == 'Bot' &&
      !contains(fromJSON('["dependabot[bot]", "renovate[bot]", "pre-commit-ci[bot]"]'),
      github.event.pull_request.user.login)))
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read # to compare the two sides
    steps:
      # icm is installed before any file of the pull request is on the machine.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - INSTALL_STEP
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: icm-triage guard --base "origin/$GITHUB_BASE_REF"
