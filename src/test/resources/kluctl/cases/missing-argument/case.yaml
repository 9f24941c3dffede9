fails: [".kluctl.yaml:2", --arg zone=VALUE]
