apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: projects.stowage.dev
spec:
  group: stowage.dev
  names: {kind: Project, plural: projects, singular: project, categories: [stowage]}
  scope: Namespaced
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Reason, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].reason'}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Message, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].message'}
        - {name: Revision, type: string, priority: 1, jsonPath: .status.revision}
      schema:
        openAPIV3Schema:
          description: A source that the Stowage controller keeps applied.
          type: object
          required: [spec]
          x-kubernetes-validations:
            - rule: self.metadata.name.size() <= 53
              message: the name may have 53 characters at most, as a Helm release's may
          properties:
            metadata: {type: object}
            spec:
              type: object
              required: [source]
              x-kubernetes-validations:
                - rule: has(self.kubeConfigSecretRef) == has(oldSelf.kubeConfigSecretRef)
                  message: a Project cannot move between this cluster and another; create a second one
              properties:
                source:
                  type: object
                  x-kubernetes-validations:
                    - {rule: has(self.git) != has(self.oci), message: give either git or oci}
                  properties:
                    git:
                      type: object
                      required: [url]
                      properties:
                        url:
                          description: An https, http, ssh or git URL, or user@host:path.
                          type: string
                          maxLength: 2048
                          x-kubernetes-validations:
                            - rule: self.matches('^((https?|ssh|git)://[^/]|[A-Za-z0-9_][A-Za-z0-9._-]*@[A-Za-z0-9][A-Za-z0-9.-]*:)')
                              message: must be an https, http, ssh or git URL, or user@host:path
                            - rule: "!self.matches('^[a-z]+://[^/]*:[^/]*@')"
                              message: must hold no password; use secretRef
                        ref:
                          description: A branch, tag, commit or range of versions. By default, the default branch.
                          type: string
                    oci:
                      type: object
                      required: [url]
                      properties:
                        url: {type: string, pattern: "^oci://", maxLength: 2048}
                        ref:
                          description: A tag, digest or range of versions.
                          type: string
                    secretRef:
                      description: A Secret of this namespace that holds the source's credentials.
                      type: object
                      required: [name]
                      properties:
                        name: {type: string, maxLength: 253, pattern: "^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"}
                path:
                  description: What to apply, from the source's root. Anything that 'stowage apply' takes.
                  type: string
                  default: .
                interval:
                  description: How often the source is asked for news, such as 30s or 1h30m.
                  type: string
                  default: 1m
                  maxLength: 18
                  pattern: "^([0-9]{1,5}h)?([0-9]{1,5}m)?([0-9]{1,5}s)?$"
                  x-kubernetes-validations:
                    - {rule: duration(self) >= duration('1s'), message: must be 1s or more}
                timeout:
                  description: The limit of each wait.
                  type: string
                  default: 5m
                  maxLength: 18
                  pattern: "^([0-9]{1,5}h)?([0-9]{1,5}m)?([0-9]{1,5}s)?$"
                  x-kubernetes-validations:
                    - {rule: duration(self) >= duration('1s') && duration(self) <= duration('1h'), message: must be from 1s to 1h}
                wait:
                  description: Be Ready only once every object is, as with --wait.
                  type: boolean
                suspend:
                  description: Apply, repair and delete nothing.
                  type: boolean
                mode:
                  description: With plan, nothing is written, and the status lists what would change.
                  type: string
                  enum: [apply, plan]
                  default: apply
                allow:
                  description: Refusals to override, each as RULE or RULE=OBJECT.
                  type: array
                  items: {type: string}
                provides:
                  description: API groups whose kinds are defined at run time.
                  type: array
                  items: {type: string}
                serviceAccountName:
                  description: The ServiceAccount of this namespace as which everything is read and written.
                  type: string
                  default: default
                  maxLength: 253
                  pattern: "^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"
                kubeConfigSecretRef:
                  description: A Secret of this namespace that holds the kubeconfig of the cluster to apply to.
                  type: object
                  required: [name]
                  properties:
                    name: {type: string, maxLength: 253, pattern: "^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$"}
                    key: {type: string, default: value}
                deletionPolicy:
                  description: Whether deleting the Project deletes its objects, as 'stowage delete' does.
                  type: string
                  enum: [Orphan, Delete]
                  default: Orphan
                target:
                  description: A Kluctl target.
                  type: string
                args:
                  description: That target's arguments, each as NAME=VALUE.
                  type: array
                  items: {type: string}
            status:
              type: object
              default: {observedGeneration: -1}
              properties:
                observedGeneration: {type: integer, format: int64}
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [type, status]
                    properties:
                      type: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      reason: {type: string}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      lastTransitionTime: {type: string, format: date-time}
                revision:
                  description: The commit or digest that was last applied whole.
                  type: string
                attemptedRevision:
                  description: The commit or digest that the conditions and findings are about.
                  type: string
                lastHandledRequest:
                  description: The annotation stowage.dev/requested-at, as the last run found it.
                  type: string
                units:
                  type: array
                  items:
                    type: object
                    properties:
                      name: {type: string}
                      namespace: {type: string}
                      state: {type: string, description: "deployed, pending, failed or absent."}
                      revision: {type: integer}
                      objects: {type: integer}
                      dependsOn: {type: array, items: {type: string}}
                findings:
                  description: The gravest 20 of the last run.
                  type: array
                  items:
                    type: object
                    properties:
                      rule: {type: string}
                      severity: {type: string}
                      unit: {type: string}
                      object: {type: string}
                      origin: {type: string}
                      message: {type: string}
                      evidence: {type: array, items: {type: string}}
                      remedy: {type: string}
                plan:
                  description: What would change, in the mode plan.
                  type: object
                  properties:
                    digest: {type: string}
                    changes: {type: array, items: {type: string}}
