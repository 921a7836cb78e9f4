{{- if .Values.serviceMonitor.enabled }}
{{- /* Apart from the API's Service, which may be a load balancer: /metrics asks for no credential. */}}
{{- range $component := list "api" "worker" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "memhold.metadata" (list $ (printf "%s-metrics" $component)) | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "memhold.selector" (list $ $component) | nindent 4 }}
  ports:
    - {name: metrics, port: 9420, targetPort: metrics}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "memhold.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (include "memhold.labels" (list . "metrics") | fromYaml) .Values.serviceMonitor.labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "memhold.releaseSelector" . | nindent 6 }}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [api-metrics, worker-metrics]}
  endpoints:
    - {port: metrics, path: /metrics, interval: {{ .Values.serviceMonitor.interval }}}
{{- end }}
