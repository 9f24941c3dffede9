apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: repo, namespace: flux-system}
spec: {url: "https://git.example.com/platform.git", ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: base, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: base
  prune: true
  timeout: 1m30s
  serviceAccountName: tenant
  healthChecks:
    - {apiVersion: apps/v1, kind: Deployment, name: web, namespace: shop}
  healthCheckExprs:
    - {apiVersion: example.com/v1, kind: Widget, current: status.ready}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1beta2
kind: Kustomization
metadata: {name: app, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: app
  prune: false
  force: true
  wait: true
  suspend: true
  dependsOn: [{name: base}]
  patchesStrategicMerge:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: app}, data: {patched: "yes"}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: remote, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  kubeConfig: {secretRef: {name: edge}}
---
apiVersion: notification.toolkit.fluxcd.io/v1beta3
kind: Alert
metadata: {name: chat, namespace: flux-system}
