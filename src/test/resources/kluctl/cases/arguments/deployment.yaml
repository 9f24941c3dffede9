deployments:
  - path: app
