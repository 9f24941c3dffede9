apiVersion: v1
kind: ConfigMap
metadata: {name: "in-${region}", namespace: shop}
data:
  default: ${tier:=gold} ${region:-south} ${tier:=${region}}
  escaped: echo $HOME $${region} $$
  text: ${quote}${count}${quote}
  edits: ${region^^} ${region^} ${region:1:3} ${#region} ${file%.*} ${file%%.*} ${file#*.} ${file/a/b} ${file//a/b}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: typed, namespace: shop}
spec: {count: "${count}"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: script
  namespace: shop
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
data: {run: "echo ${unset}"}
