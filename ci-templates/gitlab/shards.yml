# Include this after dart-ci.yml. The tests then run in parallel jobs, and that file's job merges them.
spec:
  inputs:
    shards:
      description: How many jobs share the tests.
      type: number
      default: 4
    name:
      description: As given to dart-ci.yml.
      default: dart-ci
---
"$[[ inputs.name ]]-shard":
  extends: ".$[[ inputs.name ]]"
  parallel: $[[ inputs.shards ]]
  variables:
    DART_CI_SHARD: $CI_NODE_INDEX/$CI_NODE_TOTAL
    DART_CI_OUT: $[[ inputs.name ]]-shards/$CI_NODE_INDEX
  # The merge gives the verdict, and fails if a shard did not finish.
  allow_failure: true
  artifacts:
    paths: ["$[[ inputs.name ]]-shards/"]
    expire_in: 1 week

"$[[ inputs.name ]]":
  needs: ["$[[ inputs.name ]]-shard"]
  variables:
    DART_CI_MERGE: $[[ inputs.name ]]-shards
