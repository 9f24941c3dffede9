apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: plugin, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/platform.git
    path: app
    plugin: {name: vault}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: jsonnet, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: jsonnet}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: escape, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/platform.git
    path: ../directory/flat
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: escaping-values, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/platform.git
    path: app
    helm:
      valuesFiles: [misspelt.yaml]
      valueFiles: [../../helm-values/env/1.yaml]
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: unmapped, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://charts.example.com", chart: web, targetRevision: 1.0.0}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: number, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: app, targetRevision: 1.10}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: forge, namespace: argocd}
spec:
  generators:
    - pullRequest: {github: {owner: example, repo: shop}}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: strict, namespace: argocd}
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators: [{list: {elements: [{name: a}]}}]
  template:
    metadata: {name: "{{ .nmae }}"}
---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: other-style, namespace: argocd}
spec:
  goTemplate: true
  generators: [{list: {elements: [{name: a}]}}]
  template:
    metadata: {name: "{{name}}"}
