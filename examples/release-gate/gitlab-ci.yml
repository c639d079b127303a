# Add this to .gitlab-ci.yml. The image needs ctdc installed.
interface:
  variables:
    GIT_DEPTH: 0
  script:
    - ctdc breaking --against "$(git describe --tags --abbrev=0)" include/acme.h -- -Iinclude
