creation_rules: []
