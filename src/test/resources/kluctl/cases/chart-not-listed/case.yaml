fails: ["app/helm-chart.yaml:1", helm-rendered.yaml]
