fails: ["app/config.yaml:9"]
