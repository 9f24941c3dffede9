apiVersion: helm.toolkit.fluxcd.io/v2beta1
kind: HelmRelease
metadata: {name: shop}
spec:
  interval: 10m
  chart: {spec: {chart: shop, version: 1.x, sourceRef: {kind: HelmRepository, name: charts}}}
  install: {crds: CreateReplace, remediation: {retries: 3}}
  values: {replicas: 2, anything: {goes: [here]}}
