helmChart: {path: ., releaseName: a}
