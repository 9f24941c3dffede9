deployments: [{path: app}]
