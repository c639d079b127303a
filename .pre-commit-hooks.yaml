# For the pre-commit framework. A project's `args` name its lock, its headers and their flags.
- id: ctdc-lock
  name: The interface keeps to its lock
  entry: ctdc lock --verify --current
  language: system
  always_run: true # a commit that only deletes a header has no files to match
  pass_filenames: false
