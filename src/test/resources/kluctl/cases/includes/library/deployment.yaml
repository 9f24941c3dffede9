deployments: [{path: .., when: false}, {path: item}]
