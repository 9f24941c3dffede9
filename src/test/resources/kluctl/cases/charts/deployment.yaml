vars: [{values: {colour: blue}}]
deployments:
  - path: pulled
  - {path: base, onlyRender: true}
  - path: overlay
  - {path: pair, recursive: true}
