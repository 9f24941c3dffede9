apiVersion: gateway.networking.k8s.io/v1alpha2
kind: GRPCRoute
metadata: {name: orders}
spec:
  parentRefs: [{name: edge}]
  rules: [{matches: [{method: {service: shop.Orders, method: Place}}], backendRefs: [{name: orders, port: 9000}]}]
---
apiVersion: gateway.networking.k8s.io/v1alpha2
kind: TLSRoute
metadata: {name: vault}
spec:
  parentRefs: [{name: edge}]
  hostnames: [vault.example.com]
  rules: [{backendRefs: [{name: vault, port: 8200}]}]
---
apiVersion: gateway.networking.k8s.io/v1alpha2
kind: TCPRoute
metadata: {name: database}
spec:
  parentRefs: [{name: edge}]
  rules: [{backendRefs: [{name: database, port: 5432}]}]
