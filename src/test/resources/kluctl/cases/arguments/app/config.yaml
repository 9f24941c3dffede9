apiVersion: v1
kind: ConfigMap
metadata:
  name: config
data:
  size: {{ args.size | to_json | to_json }}
  host: {{ args.host }}
