apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop, namespace: argocd}
spec:
  destination: {name: in-cluster, namespace: shop}
  sources:
    - repoURL: https://git.example.com/platform.git
      path: app
      helm:
        releaseName: store
        valueFiles: [$values/env/*.yaml, own.yaml, absent.yaml]
        ignoreMissingValueFiles: true
        values: "unused: since valuesObject hides it"
        valuesObject: {d: inline, e: inline}
        parameters:
          - {name: f, value: "1", forceString: true}
          - {name: f, value: parameter}
          - {name: e, value: "x,y"}
          - {name: list, value: "{x,y}"}
          - {name: env, value: $ARGOCD_APP_NAME-$HOME-$$HOME}
        fileParameters: [{name: g, path: $values/note.txt}]
    - {repoURL: "https://git.example.com/platform.git", ref: values}
