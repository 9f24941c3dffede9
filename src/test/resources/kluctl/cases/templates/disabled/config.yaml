{% if false %}
apiVersion: v1
kind: ConfigMap
metadata:
  name: disabled
{% endif %}
