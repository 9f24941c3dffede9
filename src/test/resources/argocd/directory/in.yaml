apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: flat, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: flat}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: deep, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://git.example.com/platform.git
    path: deep
    directory: {recurse: true, include: "{*.yaml,*.json}", exclude: "*/test-*"}
  syncPolicy:
    automated: {prune: true}
    syncOptions: [CreateNamespace=true]
    managedNamespaceMetadata: {labels: {team: red}}
