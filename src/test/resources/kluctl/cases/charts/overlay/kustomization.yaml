resources: [../base]
patches:
  - patch: '{apiVersion: v1, kind: ConfigMap, metadata: {name: local}, data: {patched: {{ colour }}}}'
