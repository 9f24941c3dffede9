apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ name }}
data:
  all: {{ a }} {{ b }} {{ c }} {{ d }} {{ nested.list[1].k }} {{ env.set + 1 }} {{ env.unset }}
