vars:
  - values: {a: first, b: first}
  - file: ./vars/common.yaml
  - {values: {a: ignored, c: kept}, noOverride: true}
  - {values: {a: skipped}, when: c != 'kept'}
  - {file: absent.yaml, ignoreMissing: true}
  - {file: vars/several.yaml, multidoc: true, targetPath: nested.list}
  - git: {url: https://git.example.com/vars.git, path: git.yaml}
  - systemEnvVars: {env: {set: CASE_NUMBER, unset: "CASE_UNSET:fallback"}}
  - {clusterConfigMap: {name: none, namespace: default, key: vars}, ignoreMissing: true}
deployments:
  - path: app
    vars: [{values: {name: one}}]
  - path: app
    vars: [{values: {name: two, c: own}}]
