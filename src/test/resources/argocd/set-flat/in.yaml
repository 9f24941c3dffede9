apiVersion: v1
kind: Secret
metadata:
  name: home
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: cluster, env: production}
stringData: {name: Main_Site, server: "https://kubernetes.default.svc"}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: teams, namespace: argocd}
spec:
  generators:
    - matrix:
        generators:
          - merge:
              mergeKeys: [server]
              generators:
                - clusters: {values: {size: small, site: "at-{{nameNormalized}}"}}
                - clusters: {selector: {matchLabels: {env: production}}, values: {size: large}}
          - git:
              repoURL: https://git.example.com/platform.git
              files: [{path: "teams/{{metadata.labels.env}}/*.json"}]
      selector:
        matchExpressions: [{key: team.name, operator: NotIn, values: [retired]}]
  template:
    metadata: {name: "{{team.name}}-{{path[1]}}"}
    spec:
      destination: {name: "{{name}}", namespace: "{{ path.basename }}"}
      source:
        repoURL: https://git.example.com/platform.git
        path: app
        helm:
          valuesObject: {size: "{{values.size}}", site: "{{values.site}}", seats: "{{team.seats}}", kept: "{{unknown}}"}
