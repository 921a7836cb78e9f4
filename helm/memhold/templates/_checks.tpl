{{/* Values that values.schema.json admits one by one, but that cannot work together. */}}
{{- define "memhold.checkValues" -}}
{{- include "memhold.checkServices" .Values -}}
{{- include "memhold.checkScaling" .Values -}}
{{- include "memhold.checkNetwork" .Values -}}
{{- include "memhold.checkSettings" .Values -}}
{{- end }}

{{- define "memhold.checkServices" -}}
{{- $needed := list -}}
{{- if .postgres.bundled -}}
  {{- $given := list .postgres.host (int .postgres.port) .postgres.database .postgres.servingRole .postgres.ownerRole (len .postgres.parameters) -}}
  {{- if ne (toJson $given) (list "" 5432 "memhold" "memhold_app" "memhold_owner" 0 | toJson) -}}
    {{- fail "postgres.host, port, database, servingRole, ownerRole and parameters describe an outside Postgres. Set postgres.bundled=false, or leave them as they were." -}}
  {{- end -}}
{{- else -}}
  {{- $_ := required "Set postgres.host, since postgres.bundled is false." .postgres.host -}}
  {{- if eq .postgres.servingRole .postgres.ownerRole -}}
    {{- fail "postgres.servingRole must differ from postgres.ownerRole: an owner can lift the row-level security that keeps tenants apart." -}}
  {{- end -}}
  {{- if hasKey .postgres.parameters "password" -}}
    {{- fail "postgres.parameters would show the password to all who can read a pod. Use the secret postgres-password." -}}
  {{- end -}}
  {{- $needed = concat $needed (list "postgres-password" "postgres-owner-password") -}}
{{- end -}}
{{- if .qdrant.bundled -}}
  {{- if .qdrant.url -}}
    {{- fail "qdrant.url names an outside Qdrant. Set qdrant.bundled=false too." -}}
  {{- end -}}
  {{- if gt (int .qdrant.replicationFactor) 1 -}}
    {{- fail "qdrant.replicationFactor above 1 needs an outside Qdrant cluster: the bundled one has one node." -}}
  {{- end -}}
{{- else -}}
  {{- $_ := required "Set qdrant.url, since qdrant.bundled is false." .qdrant.url -}}
  {{- if .qdrant.useApiKey }}{{ $needed = append $needed "qdrant-api-key" }}{{ end -}}
{{- end -}}
{{- if not .redis.bundled -}}
  {{- $needed = append $needed "redis-url" -}}
{{- else if hasKey .secrets.refs "redis-url" -}}
  {{- fail "secrets.refs.redis-url names an outside Redis. Set redis.bundled=false too." -}}
{{- end -}}
{{- range $needed -}}
  {{- if not (or $.secrets.existing (hasKey $.secrets.refs .)) -}}
    {{- fail (printf "The secret %s belongs to an outside service, so it cannot be generated. Set secrets.existing or secrets.refs.%s." . .) -}}
  {{- end -}}
{{- end -}}
{{- end }}

{{- define "memhold.checkScaling" -}}
{{- if .autoscaling.enabled -}}
  {{- if gt (int .autoscaling.minReplicas) (int .autoscaling.maxReplicas) -}}
    {{- fail "autoscaling.minReplicas is above autoscaling.maxReplicas." -}}
  {{- end -}}
  {{- if not (dig "requests" "cpu" "" .api.resources) -}}
    {{- fail "Autoscaling measures CPU against api.resources.requests.cpu. Set it." -}}
  {{- end -}}
{{- end -}}
{{- $fewest := ternary .autoscaling.minReplicas .api.replicas .autoscaling.enabled | int -}}
{{- if and .podDisruptionBudget.enabled (gt $fewest 0) (le $fewest (int .podDisruptionBudget.maxUnavailable)) -}}
  {{- fail "podDisruptionBudget.maxUnavailable would let every API pod go at once. Raise api.replicas, or autoscaling.minReplicas, above it." -}}
{{- end -}}
{{- end }}

{{- define "memhold.checkNetwork" -}}
{{- if .ingress.enabled }}{{ $_ := required "Set ingress.host, since ingress.enabled is true." .ingress.host }}{{ end -}}
{{- if .networkPolicy.enabled -}}
  {{- if and (or .ingress.enabled (ne .service.type "ClusterIP")) (not .networkPolicy.apiFrom) -}}
    {{- fail "The network policy would shut every client out. Name the ingress controller, or the clients, in networkPolicy.apiFrom." -}}
  {{- end -}}
  {{- if and .serviceMonitor.enabled (not .networkPolicy.metricsFrom) -}}
    {{- fail "The network policy would shut Prometheus out. Name it in networkPolicy.metricsFrom." -}}
  {{- end -}}
  {{- $allInside := and .postgres.bundled .qdrant.bundled .redis.bundled (not .qdrant.clusters) (not .settings.MEMHOLD_LLM_URL) (not .settings.MEMHOLD_EMBEDDING_URL) -}}
  {{- if not (or $allInside .networkPolicy.egress) -}}
    {{- fail "The network policy would cut off the outside services. Allow them in networkPolicy.egress." -}}
  {{- end -}}
{{- end -}}
{{- end }}

{{- define "memhold.checkSettings" -}}
{{- $instead := dict
  "MEMHOLD_DATABASE_URL" "postgres.host"
  "MEMHOLD_QDRANT_URL" "qdrant.url"
  "MEMHOLD_QDRANT_SHARDS" "qdrant.shards"
  "MEMHOLD_QDRANT_REPLICAS" "qdrant.replicationFactor"
  "MEMHOLD_QDRANT_MAX_COLLECTIONS" "qdrant.maxCollections"
  "MEMHOLD_QDRANT_CLUSTERS" "qdrant.clusters"
  "MEMHOLD_QDRANT_API_KEY" "the secret qdrant-api-key"
  "MEMHOLD_REDIS_URL" "the secret redis-url"
  "MEMHOLD_OPERATOR_KEY" "the secret operator-key"
  "MEMHOLD_SECRET_KEY" "the secret secret-key"
  "MEMHOLD_PUBLIC_URL" "publicUrl"
  "MEMHOLD_OUTBOUND_HOSTS" "outboundHosts"
  "MEMHOLD_EMBEDDING_THREADS" "api.embeddingThreads and worker.embeddingThreads"
-}}
{{- $names := keys .settings -}}
{{- range .extraEnv }}{{ $names = append $names .name }}{{ end -}}
{{- range $names -}}
  {{- if hasKey $instead . -}}
    {{- fail (printf "The chart sets %s. Use %s." . (get $instead .)) -}}
  {{- end -}}
  {{- if and (hasKey $.settings .) (hasSuffix "_KEY" .) -}}
    {{- fail (printf "settings.%s would be shown to all who can read a pod. Take it from a Secret, in extraEnv." .) -}}
  {{- end -}}
{{- end -}}
{{- if ne (has "MEMHOLD_LLM_URL" $names) (has "MEMHOLD_LLM_MODEL" $names) -}}
  {{- fail "Set both MEMHOLD_LLM_URL and MEMHOLD_LLM_MODEL, or neither." -}}
{{- end -}}
{{- $model := .settings.MEMHOLD_EMBEDDING_MODEL | default "" | toString -}}
{{- if has "MEMHOLD_EMBEDDING_URL" $names -}}
  {{- if not (has "MEMHOLD_EMBEDDING_MODEL" $names) -}}
    {{- fail "MEMHOLD_EMBEDDING_URL needs MEMHOLD_EMBEDDING_MODEL, the name of the model to ask for." -}}
  {{- end -}}
{{- else if and $model (not (hasPrefix "/" $model)) (not (has "MEMHOLD_EMBEDDING_CACHE_DIR" $names)) -}}
  {{- fail "A pod cannot download MEMHOLD_EMBEDDING_MODEL. Build the image with --build-arg EMBEDDING_MODEL=..., which also sets it, or name a mounted folder." -}}
{{- end -}}
{{- end }}
