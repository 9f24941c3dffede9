apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main}
spec:
  replicas: 2
  retention: 30d
  serviceMonitorSelector: {matchLabels: {team: shop}}
  resources: {requests: {cpu: 1, memory: 2Gi}}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: shop}
spec:
  selector: {matchLabels: {app: shop}}
  endpoints: [{port: metrics, interval: 30s, relabelings: [{sourceLabels: [__name__], action: drop, regex: go_.*}]}]
