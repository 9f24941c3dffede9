apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: teams, namespace: argocd}
spec:
  goTemplate: true
  generators:
    - matrix:
        generators:
          - git:
              repoURL: https://git.example.com/platform.git
              directories: [{path: teams/retired, exclude: true}, {path: teams/*}]
              pathParamPrefix: team
          - list:
              elementsYaml: '{{ list (dict "env" "prod" "prune" true) (dict "env" "dev" "prune" false) | toJson }}'
        template:
          metadata: {}
          spec: {project: "", destination: {namespace: "{{ .env }}"}}
  template:
    metadata: {name: "{{ .team.path.basename | normalize }}-{{ .env }}"}
    spec:
      destination: {name: in-cluster, namespace: shop}
      source:
        repoURL: https://git.example.com/platform.git
        path: app
        helm:
          valuesObject:
            slug: '{{ cat "The Quick" .env "fox" | slugify 14 }}'
            "{{ .env }}": '{{ index .team.path.segments 0 | upper }} "normalize" {{ "normalize" }}'
            absent: "{{ .absent }}"
  templatePatch: |
    {{- if .prune }}
    spec: {syncPolicy: {automated: {prune: true}}}
    {{- end }}
