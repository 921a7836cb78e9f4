# A trial, with one node each of Postgres, Qdrant and Redis. values-production.yaml uses outside services.

# No image is published. Build it from the Dockerfile, and push it where the cluster can pull it.
image:
  repository: memhold
  # The chart's appVersion if empty. A digest may follow: 0.1.0@sha256:...
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# The address that clients use. Taken from the Ingress if empty.
publicUrl: ""
# Hosts that any tenant's webhooks may reach though they are private or plain http.
outboundHosts: []
# Other MEMHOLD_* variables for the API and the worker, such as MEMHOLD_LOG_LEVEL: debug.
settings: {}
# Variables in Kubernetes' own form, for those that come from a Secret, such as MEMHOLD_LLM_API_KEY.
extraEnv: []

# The secrets, by key:
#   operator-key, secret-key                      at least 16 characters each
#   postgres-password, postgres-owner-password
#   postgres-superuser-password                   bundled Postgres only
#   qdrant-api-key
#   redis-password                                bundled Redis only; letters, digits and . _ ~ -
#   redis-url                                     outside Redis only
# Each comes from `refs`, else from `existing`, else it is generated once.
secrets:
  # The name of a Secret that holds them all. Set it if the chart is rendered by `helm template` or Argo CD.
  existing: ""
  # Single secrets from elsewhere, such as postgres-password: {name: db-app, key: password}.
  refs: {}

api:
  # Not used while autoscaling is on.
  replicas: 1
  # Each can keep one core busy.
  embeddingThreads: 2
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    # Leaves room for three file parsers of 1 GiB each.
    limits: {memory: 4Gi}
worker:
  replicas: 1
  embeddingThreads: 1
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 3Gi}
# The migration and `helm test`.
jobs:
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 512Mi}

# These apply to every pod that runs Memhold's image.
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
extraVolumes: []
extraVolumeMounts: []

service:
  type: ClusterIP
  port: 8420
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  annotations: {}
  tls:
    enabled: true
    # The certificate's Secret. NAME-tls if empty.
    secretName: ""

# Scales the API by its use of CPU.
autoscaling:
  enabled: false
  minReplicas: 2
  maxReplicas: 6
  targetCPUUtilizationPercentage: 80

podDisruptionBudget:
  enabled: false
  maxUnavailable: 1

networkPolicy:
  enabled: false
  # NetworkPolicy peers that may call the API, such as the ingress controller.
  apiFrom: []
  # Peers that may read /metrics.
  metricsFrom: []
  # NetworkPolicy egress rules, beyond DNS and the bundled services. Webhooks and OAuth need port 443.
  egress: []

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

postgres:
  bundled: true
  # The bundled one. The image must be the Debian variant.
  image: postgres:17
  storage: {size: 10Gi, className: ""}
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}
  # An outside one. files/create-database.sql makes this database and these roles.
  host: ""
  port: 5432
  database: memhold
  servingRole: memhold_app
  ownerRole: memhold_owner
  # Connection parameters, such as sslmode and sslrootcert.
  parameters: {}

qdrant:
  bundled: true
  # The bundled one: 1.19 or later, and the unprivileged variant.
  image: qdrant/qdrant:v1.19.2-unprivileged
  storage: {size: 10Gi, className: ""}
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 2Gi}
  # An outside one, with its port.
  url: ""
  useApiKey: true
  # For each new collection, of which a tenant has one. 0 means one shard, and Qdrant's own number of replicas.
  shards: 0
  replicationFactor: 0
  # The most tenants that a cluster takes. null is no limit, and 0 takes no new one.
  maxCollections: null
  # Further clusters, by name. Each has a `url`, and may have its own `maxCollections` and
  # `apiKeySecret: {name, key}`. Without those, it shares the above and the secret qdrant-api-key.
  clusters: {}

redis:
  # An outside one is named by the secret redis-url.
  bundled: true
  image: redis:8.2
  storage: {size: 1Gi, className: ""}
  resources:
    requests: {cpu: 50m, memory: 64Mi}
    limits: {memory: 256Mi}
