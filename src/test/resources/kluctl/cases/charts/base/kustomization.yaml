resources: [out.yaml]
