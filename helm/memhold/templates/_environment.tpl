{{/* The Secret and key that hold a secret. Takes (list $ KEY). */}}
{{- define "memhold.secretRef" -}}
{{- $ := first . -}}
{{- $usual := dict "name" ($.Values.secrets.existing | default (printf "%s-generated" (include "memhold.name" $))) "key" (last .) -}}
{{ get $.Values.secrets.refs (last .) | default $usual | toJson }}
{{- end }}

{{/* Takes (list $ VARIABLE KEY). */}}
{{- define "memhold.secretVariable" -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: {{ include "memhold.secretRef" (list (first .) (last .)) }}
{{- end }}

{{/* Takes (list $ ROLE PASSWORD_KEY). The password stays out of the URL, so it may hold any character. */}}
{{- define "memhold.databaseEnvironment" -}}
{{- $ := first . -}}
{{- $postgres := $.Values.postgres -}}
{{- $host := $postgres.bundled | ternary (printf "%s-postgres" (include "memhold.name" $)) $postgres.host -}}
{{- $query := list -}}
{{- range $name, $value := $postgres.parameters -}}
{{- $query = append $query (printf "%s=%s" $name (urlquery $value)) -}}
{{- end -}}
- name: MEMHOLD_DATABASE_URL
  value: postgresql://{{ urlquery (index . 1) }}@{{ $host }}:{{ $postgres.port }}/{{ urlquery $postgres.database }}{{ with $query }}?{{ join "&" . }}{{ end }}
{{ include "memhold.secretVariable" (list $ "PGPASSWORD" (last .)) }}
{{- end }}

{{/* For the API or the worker. Takes (list $ COMPONENT). */}}
{{- define "memhold.environment" -}}
{{- $ := first . -}}
{{- $name := include "memhold.name" $ -}}
{{- $qdrant := $.Values.qdrant -}}
{{ include "memhold.databaseEnvironment" (list $ $.Values.postgres.servingRole "postgres-password") }}
- name: MEMHOLD_QDRANT_URL
  value: {{ $qdrant.bundled | ternary (printf "http://%s-qdrant:6333" $name) $qdrant.url | quote }}
{{- if $qdrant.useApiKey }}
{{ include "memhold.secretVariable" (list $ "MEMHOLD_QDRANT_API_KEY" "qdrant-api-key") }}
{{- end }}
{{- with $qdrant.shards }}
- name: MEMHOLD_QDRANT_SHARDS
  value: {{ quote . }}
{{- end }}
{{- with $qdrant.replicationFactor }}
- name: MEMHOLD_QDRANT_REPLICAS
  value: {{ quote . }}
{{- end }}
{{- if not (kindIs "invalid" $qdrant.maxCollections) }}
- name: MEMHOLD_QDRANT_MAX_COLLECTIONS
  value: {{ toJson $qdrant.maxCollections | quote }}
{{- end }}
{{- $clusters := dict }}
{{- range $cluster, $given := $qdrant.clusters }}
{{- $entry := dict "url" $given.url "max_collections" $given.maxCollections }}
{{- with $given.apiKeySecret }}
{{- $variable := printf "QDRANT_API_KEY_%d" (len $clusters) }}
{{- $_ := set $entry "api_key" (printf "$(%s)" $variable) }}
- name: {{ $variable }}
  valueFrom:
    secretKeyRef: {{ toJson . }}
{{- end }}
{{- $_ := set $clusters $cluster $entry }}
{{- end }}
{{- with $clusters }}
- name: MEMHOLD_QDRANT_CLUSTERS
  value: {{ toJson . | quote }}
{{- end }}
{{- if $.Values.redis.bundled }}
{{ include "memhold.secretVariable" (list $ "REDIS_PASSWORD" "redis-password") }}
- name: MEMHOLD_REDIS_URL
  value: redis://:$(REDIS_PASSWORD)@{{ $name }}-redis:6379/0
{{- else }}
{{ include "memhold.secretVariable" (list $ "MEMHOLD_REDIS_URL" "redis-url") }}
{{- end }}
{{- if eq (last .) "api" }}
{{ include "memhold.secretVariable" (list $ "MEMHOLD_OPERATOR_KEY" "operator-key") }}
{{- end }}
{{ include "memhold.secretVariable" (list $ "MEMHOLD_SECRET_KEY" "secret-key") }}
{{- with include "memhold.publicUrl" $ }}
- name: MEMHOLD_PUBLIC_URL
  value: {{ quote . }}
{{- end }}
{{- with $.Values.outboundHosts }}
- name: MEMHOLD_OUTBOUND_HOSTS
  value: {{ join "," . | quote }}
{{- end }}
- name: MEMHOLD_EMBEDDING_THREADS
  value: {{ (get $.Values (last .)).embeddingThreads | quote }}
{{- range $variable, $value := $.Values.settings }}
- name: {{ $variable }}
  {{- /* `quote` alone would write 8388608 as 8.388608e+06. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- with $.Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
