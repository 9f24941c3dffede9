helmChart: {path: ../chart, releaseName: local, output: out.yaml}
