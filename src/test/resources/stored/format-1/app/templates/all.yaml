apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  level: {{ .Values.level }}
  seen: "{{ lookup "v1" "ConfigMap" .Release.Namespace "other" | empty }}"
  apps: "{{ .Capabilities.APIVersions.Has "apps/v1" }}"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hook
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-weight: "2", helm.sh/hook-delete-policy: hook-succeeded}
