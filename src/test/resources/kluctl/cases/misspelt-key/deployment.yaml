deployments:
  - barier: true
