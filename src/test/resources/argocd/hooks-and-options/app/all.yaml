apiVersion: v1
kind: ConfigMap
metadata:
  name: first
  annotations: {argocd.argoproj.io/sync-wave: "-1", argocd.argoproj.io/sync-options: "Prune=false, Delete=true"}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: last
  annotations: {helm.sh/hook-weight: "5", argocd.argoproj.io/sync-options: "Force=true,SkipDryRunOnMissingResource=true"}
---
apiVersion: batch/v1
kind: Job
metadata:
  generateName: migrate-
  annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/hook-delete-policy: HookSucceeded}
---
apiVersion: batch/v1
kind: Job
metadata: {name: between, annotations: {argocd.argoproj.io/hook: Sync}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: helm, annotations: {helm.sh/hook: post-install}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: test, annotations: {helm.sh/hook: test}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: overridden, annotations: {helm.sh/hook: pre-install, argocd.argoproj.io/hook: SyncFail}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: skipped, annotations: {argocd.argoproj.io/hook: Skip}}
