kustomize: {nameSuffix: -v2}
