deployments:
  - include: .
