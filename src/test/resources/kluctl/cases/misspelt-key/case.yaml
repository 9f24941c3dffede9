fails: ["deployment.yaml:2", "Did you mean barrier?"]
