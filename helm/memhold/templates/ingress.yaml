{{- if .Values.ingress.enabled }}
{{- $ingress := .Values.ingress }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "memhold.metadata" (list . "api") | nindent 2 }}
  {{- with $ingress.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if $ingress.tls.enabled }}
  tls:
    - hosts: [{{ quote $ingress.host }}]
      secretName: {{ $ingress.tls.secretName | default (printf "%s-tls" (include "memhold.name" .)) | quote }}
  {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          # Everything on this port is meant for clients. Metrics have a port of their own.
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "memhold.name" . }}
                port: {name: http}
{{- end }}
