apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: root}
spec:
  destination: {server: "https://kubernetes.default.svc", namespace: argocd}
  source: {repoURL: "https://git.example.com/platform.git", path: apps}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: platform}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: late, annotations: {argocd.argoproj.io/sync-wave: "2"}}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: late}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: early}
spec:
  destination: {name: in-cluster, namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: early}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: remote}
spec:
  destination: {server: "https://edge.example.com", namespace: shop}
  source: {repoURL: "https://git.example.com/platform.git", path: early}
