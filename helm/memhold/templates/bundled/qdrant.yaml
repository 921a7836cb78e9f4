{{- define "memhold.qdrantContainer" -}}
env:
  # By default it goes in the working folder, which is read-only.
  - {name: QDRANT_INIT_FILE_PATH, value: /tmp/qdrant-initialized}
  - {name: QDRANT__TELEMETRY_DISABLED, value: "true"}
  {{- if .Values.qdrant.useApiKey }}
  {{- include "memhold.secretVariable" (list . "QDRANT__SERVICE__API_KEY" "qdrant-api-key") | nindent 2 }}
  {{- end }}
readinessProbe:
  httpGet: {path: /readyz, port: qdrant}
  periodSeconds: 5
  timeoutSeconds: 4
volumeMounts:
  - {name: data, mountPath: /qdrant/storage}
  - {name: tmp, mountPath: /tmp}
  - {name: snapshots, mountPath: /qdrant/snapshots}
{{- end }}

{{- if .Values.qdrant.bundled }}
{{ include "memhold.singleNode" (dict "root" . "component" "qdrant" "port" 6333 "user" 1000 "container" (include "memhold.qdrantContainer" .) "volumes" "- {name: snapshots, emptyDir: {}}") }}
{{- end }}
