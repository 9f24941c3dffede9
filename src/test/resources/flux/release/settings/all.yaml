apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {values.yaml: "{b: map, c: map}", size: "3"}
---
apiVersion: v1
kind: Secret
metadata: {name: keys}
stringData: {password: "'s3,cr=et'"}
