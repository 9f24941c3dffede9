deployments:
  - path: web
    tags: [front]
  - path: own
  - path: deep
    recursive: true
commonLabels: {tier: inner}
overrideNamespace: inner
