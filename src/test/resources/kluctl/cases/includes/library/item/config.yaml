apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ args.name }}
data:
  seen: "{{ args.size }} {{ extra is defined }}"
