# Add this to .gitlab-ci.yml. The image needs ctdc, and what your own build needs.
interface:
  variables:
    GIT_DEPTH: 0
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    paths: [.cache/ctdc]
  before_script:
    - mkdir -p .cache && echo '*' >.cache/.gitignore
  script:
    - ctdc breaking
