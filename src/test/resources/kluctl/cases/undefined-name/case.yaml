fails: ["app/config.yaml:6", "'colour' is undefined"]
