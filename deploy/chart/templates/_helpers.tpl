{{- define "stowage.labels" -}}
app.kubernetes.io/name: stowage
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{/* For objects outside the release's namespace, where two releases must not meet. */}}
{{- define "stowage.qualifiedName" -}}
stowage:{{ .Release.Namespace }}:{{ .Release.Name }}
{{- end }}

{{- define "stowage.subjects" -}}
subjects:
  - {kind: ServiceAccount, name: {{ .Release.Name | quote }}, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
