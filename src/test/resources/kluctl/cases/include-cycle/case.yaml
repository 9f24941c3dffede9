fails: ["deployment.yaml:2", includes itself]
