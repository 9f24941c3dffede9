apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: repo, namespace: flux-system}
spec: {url: "https://git.example.com/platform.git", ref: {branch: main}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop, namespace: flux-system}
spec:
  targetNamespace: store
  chart:
    spec:
      chart: ./app
      sourceRef: {kind: GitRepository, name: repo}
      valuesFiles: [app/prod.yaml]
  valuesFrom:
    - {kind: Secret, name: keys, valuesKey: password, targetPath: password}
    - {kind: ConfigMap, name: settings}
    - {kind: ConfigMap, name: settings, valuesKey: size, targetPath: size}
    - {kind: ConfigMap, name: absent, optional: true}
  values: {c: inline, password: inline}
  install: {disableHooks: true}
  upgrade: {crds: Skip}
  driftDetection:
    mode: enabled
    ignore: [{paths: [/data/a], target: {kind: Config.*, labelSelector: "patched in (yes)"}}]
  postRenderers:
    - kustomize:
        patches:
          - target: {kind: ConfigMap}
            patch: '- {op: add, path: /metadata/labels, value: {patched: "yes"}}'
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shop, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: settings
  prune: true
  targetNamespace: flux-system
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: a-release-with-a-name-that-is-too-long-for-helm, namespace: flux-system}
spec:
  targetNamespace: warehouse
  storageNamespace: records
  chartRef: {kind: HelmChart, name: app}
  dependsOn: [{name: shop}]
  install: {crds: Skip, disableWait: true}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
metadata: {name: app, namespace: flux-system}
spec:
  chart: app
  sourceRef: {kind: HelmRepository, name: charts}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts, namespace: flux-system}
spec: {url: "https://mapped.example.com"}
