helmChart: {repo: "https://charts.example.com/stable/", chartName: demo, chartVersion: 1.0.0, releaseName: pulled, namespace: charts}
