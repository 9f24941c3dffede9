apiVersion: external-secrets.io/v1beta1
kind: SecretStore
metadata: {name: vault}
spec:
  provider:
    vault: {server: "https://vault.example.com", path: secret, auth: {tokenSecretRef: {name: token, key: token}}}
---
apiVersion: external-secrets.io/v1beta1
kind: ExternalSecret
metadata: {name: database}
spec:
  refreshInterval: 15m
  secretStoreRef: {name: vault, kind: SecretStore}
  target: {name: database}
  data: [{secretKey: password, remoteRef: {key: database, property: password}}]
