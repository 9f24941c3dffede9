apiVersion: gateway.example.com/v1
kind: Gateway
metadata:
  name: public
spec:
  port: 443
---
apiVersion: gateway.example.com/v1
kind: Route
metadata:
  name: checkout
spec:
  gateway: public
  path: /checkout
