# Outside Postgres, Qdrant and Redis. Replace every example.com, and the two namespaces under networkPolicy.

image:
  repository: registry.example.com/memhold

secrets:
  # With the keys operator-key, secret-key, postgres-password, postgres-owner-password, qdrant-api-key and redis-url.
  existing: memhold-credentials

postgres:
  bundled: false
  host: postgres.example.com
  parameters:
    sslmode: require

qdrant:
  bundled: false
  url: https://qdrant.example.com:6333
  shards: 1
  replicationFactor: 2

redis:
  bundled: false

api:
  resources:
    requests: {cpu: "1"}

worker:
  replicas: 2

ingress:
  enabled: true
  # The controller must pass bodies of 35 MiB, and stream imports and exports.
  className: traefik
  host: memhold.example.com

autoscaling:
  enabled: true

podDisruptionBudget:
  enabled: true

networkPolicy:
  enabled: true
  apiFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: traefik}
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Add `to` once the addresses are known.
  egress:
    - ports:
        - port: 5432 # Postgres
        - port: 6333 # Qdrant
        - port: 6379 # Redis
        - port: 443 # identity providers and model endpoints
