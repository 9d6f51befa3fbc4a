# Triages issues and pull requests, and on `@shift:cmd:resolve` runs a coding agent.
name: icm triage

# Anyone can comment, so no comment reaches a shell line, the code that runs is the default
# branch's, and icm-triage checks the sender's permission before it starts anything.
on: # zizmor: ignore[dangerous-triggers]
  issues:
    types: [opened, edited, reopened, closed, labeled, unlabeled]
  issue_comment:
    types: [created, edited]
  pull_request:
    types: [opened, edited, reopened, closed]
  pull_request_review:
    types: [submitted, edited, dismissed]
  pull_request_review_comment:
    types: [created]
  workflow_run:
    workflows: ["**"]
    branches: ["shift/**"]
    types: [completed]

permissions: {}
cache-mode: none

env:
  ICM_INSTALL: INSTALL_REQUIREMENT
  # Setting the variable ICM_VERTEX_PROJECT moves triage and the default agent to Vertex AI.
  GOOGLE_GENAI_USE_VERTEXAI: ${{ vars.ICM_VERTEX_PROJECT != '' }}
  GOOGLE_CLOUD_PROJECT: ${{ vars.ICM_VERTEX_PROJECT }}
  GOOGLE_CLOUD_LOCATION: ${{ vars.ICM_VERTEX_LOCATION || 'global' }}

jobs:
  event:
    name: Handle the event
    # A job that is skipped costs no minute. The list holds `only-label` and `skip-label`.
    # A fork's pull request gets a read-only token; the sweep catches up with it.
    if: >-
      (github.event_name == 'issues' &&
        (github.event.action != 'edited' || github.event.sender.type != 'Bot') &&
        (!github.event.label || contains(fromJSON('WATCHED_LABELS'), github.event.label.name))) ||
      (github.event_name == 'issue_comment' && github.event.comment.user.type != 'Bot' &&
        (!github.event.issue.pull_request || github.event.issue.user.login == 'BOT_LOGIN' ||
        contains(github.event.comment.body, '@shift:'))) ||
      (github.event.pull_request.head.repo.full_name == github.repository &&
        (github.event_name == 'pull_request' ||
        (github.event.sender.login != 'BOT_LOGIN' &&
        (contains(github.event.review.body, '@shift:') || contains(github.event.comment.body, '@shift:') ||
        (github.event.review && startsWith(github.event.pull_request.head.ref, 'shift/')))))) ||
      (github.event.workflow_run.head_repository.full_name == github.repository &&
        github.event.workflow_run.name != github.workflow)
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency:
      group: >-
        icm-triage-${{ github.event.issue.number || github.event.pull_request.number ||
        github.event.workflow_run.pull_requests[0].number }}
      queue: max # Otherwise each new event would cancel the command that is waiting.
    permissions:
      actions: read # to see whether a task's run has ended, and to read a failed check's log
      checks: read # to find failed checks
      contents: read # to build the bundle
      issues: write # to label and comment
      pull-requests: write # likewise
      statuses: read # to find failed checks of other services
    outputs:
      commit: ${{ steps.event.outputs.commit }}
      digest: ${{ steps.event.outputs.digest }}
    steps:
      - &check-out-default-branch
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      # The pull request that adds this workflow runs it, before the default branch has icm.
      - id: install
        if: github.event_name != 'pull_request' || hashFiles('.github/icm/constraints.txt')
        INSTALL_STEP
      VERTEX_STEP
      - id: event
        if: steps.install.outcome == 'success'
        run: icm-triage event
        env:
          GITHUB_TOKEN: ${{ github.token }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
          ICM_AGENT_TOKEN: ${{ secrets.ICM_AGENT_TOKEN }}
          ICM_MISSING_SECRET: ${{ LACKS_KEY && 'CODER_SECRET' || '' }}
      - if: steps.event.outputs.commit
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: icm-bundle
          path: ${{ runner.temp }}/icm-task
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
    env:
      ROUND: first
    outputs:
      check: ${{ steps.work.outputs.check }}
    steps: &agent-steps
      - &check-out-task
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ needs.event.outputs.commit }}
          fetch-depth: 0
          persist-credentials: false
      - &install
        INSTALL_STEP
      CODER_STEPS
      # What comes from the job that ran the agent's code goes first, so that it replaces nothing.
      - if: env.ROUND == 'repair'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-check-first
          path: ${{ runner.temp }}/icm-task
      - if: env.ROUND == 'repair'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-patch-first
          path: ${{ runner.temp }}/icm-task
      - &download-bundle
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-bundle
          path: ${{ runner.temp }}/icm-task
      - id: work
        run: icm-triage work
        env:
          CODER_SECRET: ${{ secrets.CODER_SECRET }}
          ICM_TASK_DIGEST: ${{ needs.event.outputs.digest }}
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: icm-patch-${{ env.ROUND }}
          path: |
            ${{ runner.temp }}/icm-task/change.patch
            ${{ runner.temp }}/icm-task/work.json
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  # This job and the next two run only if `fix-command` or `check-command` is set.
  check:
    name: Check the patch
    needs: [event, work]
    if: needs.work.outputs.check
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # the agent's code runs here: never give this job a secret or more than this
    env:
      ROUND: first
    outputs:
      repair: ${{ steps.check.outputs.repair }}
    steps: &check-steps
      - *check-out-task
      - *install
      # Add here the steps that install what `fix-command` and `check-command` need.
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-patch-${{ env.ROUND }}
          path: ${{ runner.temp }}/icm-task
      - *download-bundle
      - id: check
        run: icm-triage check
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: icm-check-${{ env.ROUND }}
          path: ${{ runner.temp }}/icm-task/check.json
          if-no-files-found: error
          overwrite: true
          retention-days: 7

  repair:
    name: Let the agent repair the patch
    needs: [event, check]
    if: needs.check.outputs.repair
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read # as in `work`
    env:
      ROUND: repair
    steps: *agent-steps

  recheck:
    name: Check the repaired patch
    needs: [event, repair]
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # as in `check`
    env:
      ROUND: repair
    steps: *check-steps

  publish:
    name: Guard the patch and publish it
    needs: [event, work, check, repair, recheck]
    # Also after a failure, which it reports.
    if: ${{ !cancelled() && needs.event.outputs.commit }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      actions: read # to see whether this run was cancelled
      checks: read # to see whether a check still fails after an answer
      contents: write # to push the commit
      issues: write # to end the task
      pull-requests: write # to open the pull request, or to answer its review
      statuses: read # as for checks
    steps:
      - *check-out-default-branch
      - *install
      # A later download replaces an earlier one, and a check counts only for the patch it names.
      - if: needs.check.result == 'success'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-check-${{ needs.recheck.result == 'success' && 'repair' || 'first' }}
          path: ${{ runner.temp }}/icm-task
      - if: needs.work.result == 'success'
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: icm-patch-${{ needs.repair.result == 'success' && 'repair' || 'first' }}
          path: ${{ runner.temp }}/icm-task
      - run: icm-triage publish
        env:
          GITHUB_TOKEN: ${{ github.token }}

  cancelled:
    name: End the cancelled task
    needs: [event, publish]
    if: cancelled() && needs.event.outputs.commit
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read # for the settings
      issues: write # to end the task
      pull-requests: write # likewise
    steps:
      - *check-out-default-branch
      - *install
      - run: icm-triage publish --cancelled
        env:
          GITHUB_TOKEN: ${{ github.token }}
