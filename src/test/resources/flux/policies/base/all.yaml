apiVersion: v1
kind: ConfigMap
metadata: {name: kept, labels: {kustomize.toolkit.fluxcd.io/prune: disabled}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: once, annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: untouched, annotations: {kustomize.toolkit.fluxcd.io/reconcile: disabled}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: forced, annotations: {kustomize.toolkit.fluxcd.io/force: enabled}}
