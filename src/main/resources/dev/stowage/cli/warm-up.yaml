# A small project, and the commands that are run on it so that Java can record which classes an ordinary run needs.
# FOLDER stands for the folder that holds the files.
commands:
  - --help
  - apply --help
  - render FOLDER/stowage.yaml
  - render FOLDER/definitions --offline --source https://example.com/apps=FOLDER
  - render FOLDER/kluctl
  - crd diff FOLDER/chart/crds FOLDER/narrower.yaml
  - plan FOLDER/stowage.yaml
  - apply FOLDER/stowage.yaml --no-wait
  - apply FOLDER/stowage.yaml --no-wait
  - plan FOLDER/chart --name chart -n warm-up --set replicas=2 -o json
  - plan FOLDER/chart --name chart -n warm-up --set replicas=2
  - apply FOLDER/chart --name chart -n warm-up --set replicas=2 --no-wait
  - status -n warm-up
  - history chart -n warm-up
  - delete chart plain -n warm-up --yes --no-wait
files:
  stowage.yaml: |
    name: warm-up
    units:
      - {name: plain, namespace: warm-up, path: plain}
      - {name: chart, namespace: warm-up, path: chart, values: [values.yaml, {a: b}]}
  values.yaml: "replicas: 1"
  plain/kustomization.yaml: "resources: [widget.yaml]"
  plain/widget.yaml: "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 1}}"
  chart/.helmignore: "*.md"
  chart/README.md: ""
  chart/Chart.yaml: "{apiVersion: v2, name: chart, version: 1.0.0, dependencies: [{name: part, version: 1.x}]}"
  chart/charts/part/Chart.yaml: "{apiVersion: v2, name: part, version: 1.0.0}"
  chart/crds/widgets.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions:
        - name: v1
          served: true
          storage: true
          schema:
            openAPIV3Schema:
              type: object
              properties:
                spec:
                  type: object
                  properties: {size: {type: integer}}
                  x-kubernetes-validations: [{rule: "!has(self.size) || [1, 2].exists(n, n == self.size)"}]
  narrower.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Widget, plural: widgets}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  chart/templates/NOTES.txt: Installed.
  chart/templates/all.yaml: |
    apiVersion: v1
    kind: Secret
    metadata: {name: s}
    stringData: {known: "{{ lookup "v1" "Secret" "warm-up" "s" | empty }}", drawn: {{ randAlpha 9 | quote }}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: d, labels: {widgets: "{{ .Capabilities.APIVersions.Has "example.com/v1" }}"}}
    spec:
      replicas: {{ .Values.replicas }}
      selector: {matchLabels: {app: d}}
      template:
        metadata: {labels: {app: d}}
        spec: {containers: [{name: c, image: app, envFrom: [{secretRef: {name: s}}]}]}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j, annotations: {helm.sh/hook: pre-install}}
    spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: app}]}}}
  definitions/all.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: a, namespace: argocd}
    spec:
      source: {repoURL: https://example.com/apps, path: plain}
      destination: {server: https://kubernetes.default.svc, namespace: a}
    ---
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
    metadata: {name: g, namespace: flux-system}
    spec: {url: https://example.com/apps}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: k, namespace: flux-system}
    spec: {sourceRef: {kind: GitRepository, name: g}, path: plain, targetNamespace: k}
  kluctl/.kluctl.yaml: "discriminator: warm-up"
  kluctl/deployment.yml: "{vars: [values: {names: [a]}], deployments: [path: app]}"
  kluctl/app/all.yaml: |
    {% for name in names %}
    {apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ name | lower }}"}}
    {% endfor %}
