deployments: [{path: shared}]
