apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/platform.git
    path: app
    kustomize:
      namePrefix: prod-
      images: ["web=registry.example.com:5000/web:2"]
      replicas: [{name: web, count: 3}]
      commonLabels: {owner: $ARGOCD_APP_NAME}
      labelWithoutSelector: true
      components: [../extra, ../absent]
      ignoreMissingComponents: true
      patches:
        - target: {kind: Deployment}
          patch: '- {op: add, path: /spec/paused, value: true}'
  ignoreDifferences:
    - group: apps
      kind: "*"
      jsonPointers: [/spec/replicas]
      jqPathExpressions: ['.spec.template.spec.containers[] | select(.name == "proxy") | .image']
      managedFieldsManagers: [autoscaler]
