namePrefix: dev-
resources: [web.yaml]
