resources: [pod.yaml]
generatorOptions: {disableNameSuffixHash: true}
configMapGenerator: [{name: files, files: [dashboards/board.json, kept.tpl, rendered.tpl]}]
