helmChart: {path: ../../chart, releaseName: first, namespace: a}
