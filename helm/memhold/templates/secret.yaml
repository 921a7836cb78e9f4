{{- $name := printf "%s-generated" (include "memhold.name" .) }}
{{- $found := lookup "v1" "Secret" .Release.Namespace $name }}
{{- /* Once made, it stays in the release, so that any revision can be rolled back to. */}}
{{- if or $found (not .Values.secrets.existing) }}
{{- $volume := printf "data-%s-postgres-0" (include "memhold.name" .) }}
{{- $generatesPasswords := and .Values.postgres.bundled (not $found) (not (hasKey .Values.secrets.refs "postgres-password")) }}
{{- if and $generatesPasswords (lookup "v1" "PersistentVolumeClaim" .Release.Namespace $volume) }}
{{- fail (printf "The volume claim %s holds an earlier database, but the Secret %s with its passwords is gone. Restore the Secret, name one in secrets.existing, or delete the claim and its data." $volume $name) }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "memhold.metadata" (list . "generated") | nindent 2 }}
  annotations:
    # The volumes outlive the release, and are of no use without their passwords.
    helm.sh/resource-policy: keep
# `helm template` cannot read the cluster, and makes new values each time. The cluster must refuse them.
immutable: true
data:
  {{- if $found }}
  {{- toYaml $found.data | nindent 2 }}
  {{- else }}
  {{- range list "operator-key" "secret-key" "postgres-password" "postgres-owner-password" "postgres-superuser-password" "qdrant-api-key" "redis-password" }}
  {{ . }}: {{ randAlphaNum 48 | b64enc | quote }}
  {{- end }}
  {{- end }}
{{- end }}
