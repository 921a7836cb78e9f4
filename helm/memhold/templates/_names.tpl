{{/*
What every name starts with: a DNS label of at most 43 characters, since a StatefulSet's name may have 52.
A release's name may be longer, start with a digit or hold a dot; the hash then keeps two releases apart.
*/}}
{{- define "memhold.name" -}}
{{- $name := contains "memhold" .Release.Name | ternary .Release.Name (printf "%s-memhold" .Release.Name) -}}
{{- if regexMatch "^[a-z][-a-z0-9]{0,42}$" $name -}}
{{ $name }}
{{- else -}}
memhold-{{ .Release.Name | replace "." "-" | trunc 26 }}-{{ sha256sum .Release.Name | trunc 8 }}
{{- end -}}
{{- end }}

{{- define "memhold.releaseSelector" -}}
app.kubernetes.io/name: memhold
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "memhold.selector" -}}
{{ include "memhold.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "memhold.labels" -}}
{{- $ := first . -}}
{{ include "memhold.selector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
helm.sh/chart: {{ printf "%s-%s" $.Chart.Name $.Chart.Version | replace "+" "_" | trunc 63 | quote }}
{{- end }}

{{/* The name, namespace and labels of a component's object. Takes (list $ COMPONENT). */}}
{{- define "memhold.metadata" -}}
name: {{ include "memhold.name" (first .) }}{{ if ne (last .) "api" }}-{{ last . }}{{ end }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "memhold.labels" . | nindent 2 }}
{{- end }}

{{- define "memhold.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ trimSuffix "/" .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
{{ ternary "https" "http" .Values.ingress.tls.enabled }}://{{ .Values.ingress.host }}
{{- end -}}
{{- end }}
