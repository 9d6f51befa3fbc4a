# Catches what sends no event, such as a task that has timed out.
# It stands alone because GitHub disables a public repository's scheduled workflow after 60 idle days.
name: icm sweep

on:
  schedule:
    - cron: "23 */6 * * *" # about 120 billed minutes a month in a private repository
  workflow_dispatch:

permissions: {}

concurrency:
  group: icm-sweep

env:
  ICM_INSTALL: INSTALL_REQUIREMENT
  GOOGLE_GENAI_USE_VERTEXAI: ${{ vars.ICM_VERTEX_PROJECT != '' }}
  GOOGLE_CLOUD_PROJECT: ${{ vars.ICM_VERTEX_PROJECT }}
  GOOGLE_CLOUD_LOCATION: ${{ vars.ICM_VERTEX_LOCATION || 'global' }}

jobs:
  sweep:
    name: Catch up
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read # to see whether a task's run has ended, and to read a failed check's log
      checks: read # to find failed checks
      contents: read # to build the bundle
      issues: write # to label and comment
      pull-requests: write # likewise
      statuses: read # to find failed checks of other services
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - INSTALL_STEP
      VERTEX_STEP
      - run: icm-triage event
        env:
          GITHUB_TOKEN: ${{ github.token }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
