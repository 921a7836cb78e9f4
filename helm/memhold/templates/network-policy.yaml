{{- /* The release's pods of some components. Takes (list $ COMPONENTS). */}}
{{- define "memhold.podsOf" -}}
podSelector:
  matchLabels:
    {{- include "memhold.releaseSelector" (first .) | nindent 4 }}
  matchExpressions:
    - {key: app.kubernetes.io/component, operator: In, values: {{ toJson (last .) }}}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $clients := list "api" "worker" "migrate" }}
{{- $bundled := list "postgres" "qdrant" "redis" }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "memhold.metadata" (list . "api") | nindent 2 }}
spec:
  {{- include "memhold.podsOf" (list . $clients) | nindent 2 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 8420}]
      from:
        - {{- include "memhold.podsOf" (list . (list "test")) | nindent 10 }}
        {{- with $policy.apiFrom }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    {{- with $policy.metricsFrom }}
    - ports: [{port: 9420}]
      from:
        {{- toYaml . | nindent 8 }}
    {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - to:
        - {{- include "memhold.podsOf" (list . $bundled) | nindent 10 }}
    {{- with $policy.egress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "memhold.metadata" (list . "test") | nindent 2 }}
spec:
  {{- include "memhold.podsOf" (list . (list "test")) | nindent 2 }}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    - ports: [{port: 8420}]
      to:
        - {{- include "memhold.podsOf" (list . (list "api")) | nindent 10 }}
{{- if or .Values.postgres.bundled .Values.qdrant.bundled .Values.redis.bundled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "memhold.metadata" (list . "bundled") | nindent 2 }}
spec:
  {{- include "memhold.podsOf" (list . $bundled) | nindent 2 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 5432}, {port: 6333}, {port: 6379}]
      from:
        - {{- include "memhold.podsOf" (list . $clients) | nindent 10 }}
{{- end }}
{{- end }}
