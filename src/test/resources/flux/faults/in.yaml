apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: repo, namespace: flux-system}
spec: {url: "https://git.example.com/platform.git", ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: escape, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: ../policies/app
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: unset, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: variables
  postBuild: {substitute: {other: x}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: from-terraform, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: variables
  dependsOn: [{name: nowhere}]
  postBuild:
    substituteFrom: [{kind: ConfigMap, name: cluster-variables}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: kms, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: kms
  decryption: {provider: sops}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: not-decrypted, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: repo}
  path: kms
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: Bucket
metadata: {name: files, namespace: flux-system}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: bucket, namespace: flux-system}
spec:
  sourceRef: {kind: Bucket, name: files}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: circle, namespace: flux-system}
spec:
  url: https://git.example.com/platform.git
  include: [{repository: {name: circle}}]
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: circle, namespace: flux-system}
spec:
  sourceRef: {kind: GitRepository, name: circle}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: no-source, namespace: flux-system}
spec:
  chartRef: {kind: OCIRepository, name: absent}
  value: {misspelt: true}
