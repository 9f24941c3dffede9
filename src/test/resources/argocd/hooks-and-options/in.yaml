apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: app}
  syncPolicy:
    automated: {prune: true}
    syncOptions: [Delete=false, Force=true, Replace=true, ServerSideApply=true]
