image:
  # Build it with: docker build -f deploy/Dockerfile -t REPOSITORY:TAG .
  repository: stowage
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The replicas share the Projects among them.
replicas: 2

# Serve only these namespaces, and have rights in no other. Empty for all.
watchNamespaces: []

# For each replica.
workers: 16
renderTimeout: 2m
renderSizeMiB: 128

# A Secret in this namespace, whose entry "key" signs push hooks. Empty to take none.
hookSecretName: ""

# The Java heap may grow to half of the memory limit. helm, kustomize and git use the rest.
resources:
  requests: {cpu: 250m, memory: 512Mi}
  limits: {memory: 2Gi}

# For checkouts and caches.
scratchSize: 4Gi

# A ServiceMonitor for the Prometheus operator.
serviceMonitor: false

# Lets those who may view or edit a namespace do the same with its Projects.
aggregateRoles: true

env: []
podAnnotations: {}
nodeSelector: {}
tolerations: []
priorityClassName: ""
