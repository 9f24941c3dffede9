apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: repo, namespace: flux-system}
spec: {url: "https://git.example.com/platform.git", ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: shop, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: ./app
  prune: true
  targetNamespace: shop
  namePrefix: prod-
  commonMetadata: {annotations: {team: red}}
  components: [../extra]
  images: [{name: web, newTag: "2"}]
  patches:
    - target: {kind: Deployment}
      patch: '- {op: replace, path: /spec/replicas, value: 3}'
