{{- /* Only the API has one: the worker's jobs wait in Postgres while it is away. */}}
{{- if .Values.podDisruptionBudget.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "memhold.metadata" (list . "api") | nindent 2 }}
spec:
  maxUnavailable: {{ .Values.podDisruptionBudget.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "memhold.selector" (list . "api") | nindent 6 }}
{{- end }}
