helmChart: {repo: "https://charts.example.com", chartName: demo, chartVersion: 1.0.0, releaseName: a}
