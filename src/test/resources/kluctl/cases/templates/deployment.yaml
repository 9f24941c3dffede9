deployments: [{path: app}, {path: disabled}]
