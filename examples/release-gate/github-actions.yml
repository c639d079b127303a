# Copy this to .github/workflows. The runner needs ctdc installed.
name: Interface
on: pull_request
jobs:
  breaking:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: ctdc breaking --against "$(git describe --tags --abbrev=0)" --format=github include/acme.h -- -Iinclude
