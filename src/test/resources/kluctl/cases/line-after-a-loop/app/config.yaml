apiVersion: v1
kind: ConfigMap
metadata:
  name: a
data:
  {%- for i in range(20) %}
  k{{ i }}: v
  {%- endfor %}
  bad: a: b
