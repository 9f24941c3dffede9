apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "stowage.labels" . | nindent 4 }}
---
# The replicas find each other by their Leases.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "stowage.labels" . | nindent 4 }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "stowage.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ .Release.Name | quote }}}
{{ include "stowage.subjects" . }}
{{- range $namespace := .Values.watchNamespaces | default (list "") }}
{{- $role := ternary "ClusterRole" "Role" (empty $namespace) }}
---
# No right to a Secret or to any object of a Project's: those are reached as the Project's own account.
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}
metadata:
  name: {{ include "stowage.qualifiedName" $ }}
  {{- with $namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "stowage.labels" $ | nindent 4 }}
rules:
  - apiGroups: [stowage.dev]
    resources: [projects]
    verbs: [get, list, watch, patch]
  - apiGroups: [stowage.dev]
    resources: [projects/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [impersonate]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}Binding
metadata:
  name: {{ include "stowage.qualifiedName" $ }}
  {{- with $namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "stowage.labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $role }}
  name: {{ include "stowage.qualifiedName" $ }}
{{ include "stowage.subjects" $ }}
{{- end }}
{{- if .Values.aggregateRoles }}
{{- range $role, $verbs := dict "view" "get, list, watch" "edit" "create, update, patch, delete, deletecollection" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "stowage.qualifiedName" $ }}:{{ $role }}
  labels: {{- include "stowage.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - apiGroups: [stowage.dev]
    resources: [projects]
    verbs: [{{ $verbs }}]
{{- end }}
{{- end }}
