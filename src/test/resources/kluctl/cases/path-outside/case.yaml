fails: ["deployment.yaml:2", leaves its repository]
