# Triages issues, and on `@shift:cmd:resolve` runs a coding agent that ends in a pull request.
name: icm triage

# Anyone can comment, so no comment reaches a shell line, the code that runs is the default
# branch's, and icm-triage checks the sender's permission before it starts anything.
on: # zizmor: ignore[dangerous-triggers]
  issues:
    types: [opened, edited, reopened, closed]
  issue_comment:
    types: [created, edited]
  pull_request:
    types: [opened, edited, reopened, closed]
  schedule:
    - cron: "23 * * * *"
  workflow_dispatch:

permissions: {}
cache-mode: none

env:
  ICM_INSTALL: INSTALL_REQUIREMENT
  # Setting the variable ICM_VERTEX_PROJECT moves triage and the agent to Vertex AI.
  GOOGLE_GENAI_USE_VERTEXAI: ${{ vars.ICM_VERTEX_PROJECT != '' }}
  GOOGLE_CLOUD_PROJECT: ${{ vars.ICM_VERTEX_PROJECT }}
  GOOGLE_CLOUD_LOCATION: ${{ vars.ICM_VERTEX_LOCATION || 'global' }}

jobs:
  event:
    name: Handle the event
    # A fork's pull request gets a read-only token; the schedule catches up with it.
    if: >-
      !github.event.issue.pull_request && github.event.comment.user.type != 'Bot' &&
      (github.event_name != 'pull_request' ||
      github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency:
      group: icm-triage-${{ github.event.issue.number || github.event.pull_request.number || 'schedule' }}
      queue: max # Otherwise each new event would cancel the command that is waiting.
    permissions:
      actions: read # to see whether a task's run has ended
      contents: read # to build the bundle
      issues: write # to label and comment
      pull-requests: read # to find linked pull requests
    outputs:
      commit: ${{ steps.event.outputs.commit }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      # The pull request that adds this workflow runs it, before the default branch has icm.
      - id: install
        if: github.event_name != 'pull_request' || hashFiles('.github/workflows/icm-triage.yml')
        run: pipx install "$ICM_INSTALL"
      - name: Sign in to Vertex AI
        if: vars.ICM_VERTEX_PROJECT
        run: |
          mkdir -p ~/.config/gcloud
          printenv CREDENTIALS > ~/.config/gcloud/application_default_credentials.json
        env:
          CREDENTIALS: ${{ secrets.ICM_VERTEX_CREDENTIALS }}
      - id: event
        if: steps.install.outcome == 'success'
        run: icm-triage event
        env:
          GITHUB_TOKEN: ${{ github.token }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          ICM_AGENT_TOKEN: ${{ secrets.ICM_AGENT_TOKEN }}
      - if: steps.event.outputs.commit
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: icm-bundle
          path: ${{ runner.temp }}/icm-task/bundle.md
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  work:
    name: Run the agent
    needs: event
    if: needs.event.outputs.commit
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: read # the agent's job can write nothing
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ needs.event.outputs.commit }}
          persist-credentials: false
      - run: pipx install "$ICM_INSTALL"
      # With another `coder` in icm's settings, change this package and the key below.
      # The version is exact, and a lock file here would be one for your project to keep.
      - run: npm install --global --ignore-scripts @google/gemini-cli@0.72.0 # zizmor: ignore[adhoc-packages]
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-bundle
          path: ${{ runner.temp }}/icm-task
      - name: Sign in to Vertex AI
        if: vars.ICM_VERTEX_PROJECT
        run: |
          mkdir -p ~/.config/gcloud
          printenv CREDENTIALS > ~/.config/gcloud/application_default_credentials.json
        env:
          CREDENTIALS: ${{ secrets.ICM_VERTEX_CREDENTIALS }}
      - run: icm-triage work
        env:
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: icm-patch
          path: ${{ runner.temp }}/icm-task/change.patch
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  publish:
    name: Guard the patch and open the pull request
    needs: [event, work]
    # Also after a failure, which it reports on the issue.
    if: always() && needs.event.outputs.commit
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # to push the branch
      issues: write # to end the task
      pull-requests: write # to open the pull request
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - run: pipx install "$ICM_INSTALL"
      - if: needs.work.result == 'success'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-patch
          path: ${{ runner.temp }}/icm-task
      - run: icm-triage publish
        env:
          GITHUB_TOKEN: ${{ github.token }}
