- id: inforce-check
  name: inforce check
  description: Fail if a file goes against an accepted rule, or uses a retired name.
  entry: inforce check
  language: python
  types: [text]
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
  require_serial: true
