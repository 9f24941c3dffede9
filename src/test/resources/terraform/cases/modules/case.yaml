objects:
  ConfigMap/default/base: {}
  ConfigMap/base/a-b-0: {}
  ConfigMap/base/c-0: {}
  ConfigMap/base/c-1: {}
  ConfigMap/default/last: {}
