namespace: own
resources: [own.yaml]
