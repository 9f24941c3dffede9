objects:
  ConfigMap/charts/pulled:
    /data/colour: blue
    /metadata/annotations: {kluctl.io/deployment-item-dir: pulled}
  ConfigMap/default/local: {/data: {namespace: default, patched: blue}}
  ConfigMap/a/first: {}
  ConfigMap/b/second: {/data/namespace: b}
