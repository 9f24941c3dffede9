deployments:
  - path: ..
