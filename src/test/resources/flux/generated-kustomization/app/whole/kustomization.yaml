configMapGenerator: [{name: settings, literals: [a=b]}]
