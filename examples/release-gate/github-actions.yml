# Copy this to .github/workflows, and name the repository that you got ctdc from in place of OWNER.
name: Interface
on: [pull_request, push]
jobs:
  breaking:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      # Install what your own build needs here.
      - uses: OWNER/ctdc@v0.3.0
