apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: overridden
---
apiVersion: v1
kind: ConfigMap
metadata: {name: ignored, annotations: {kluctl.io/ignore: "true"}}
