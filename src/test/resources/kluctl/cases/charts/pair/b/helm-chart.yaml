helmChart: {path: ../../chart, releaseName: second, namespace: b}
