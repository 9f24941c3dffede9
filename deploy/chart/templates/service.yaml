apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "stowage.labels" . | nindent 4 }}
spec:
  selector: {{- include "stowage.labels" . | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
{{- if .Values.serviceMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "stowage.labels" . | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "stowage.labels" . | nindent 6 }}
  endpoints:
    - port: http
{{- end }}
