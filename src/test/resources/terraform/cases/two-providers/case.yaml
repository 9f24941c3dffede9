fails: [several providers, "helm, helm.east", --target]
