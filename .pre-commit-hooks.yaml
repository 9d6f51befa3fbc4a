- id: icm-changes
  name: icm (what this change does to the context)
  description: Stops a commit that breaks a context file, wherever the break shows, and shows new warnings.
  entry: icm lint --staged --hide-hints
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: icm-commit
  name: icm (this commit, with its trailers)
  description: As icm-changes, once the message is written. New warnings stop it too, unless a trailer waives them.
  entry: icm lint --staged --strict --hide-hints --message
  language: python
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"

- id: icm-lint
  name: icm (context files)
  description: Checks the given context files whole.
  entry: icm lint
  language: python
  files: '(\.mdc?|rules|\.clinerules/.*)$'
  types_or: [file, symlink]
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
