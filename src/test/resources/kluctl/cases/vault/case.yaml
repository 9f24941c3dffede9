fails: ["deployment.yaml:5", vault is not supported]
