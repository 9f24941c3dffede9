apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: root, namespace: argocd}
spec:
  destination: {server: "https://kubernetes.default.svc", namespace: argocd}
  source: {repoURL: "https://git.example.com/platform.git", path: apps}
