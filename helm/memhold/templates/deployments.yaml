{{- include "memhold.checkValues" . }}
{{- range $component := list "api" "worker" }}
{{- $isApi := eq $component "api" }}
{{- $values := get $.Values $component }}
{{- $self := list $ $component }}
{{- $probed := ternary "http" "metrics" $isApi }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "memhold.metadata" $self | nindent 2 }}
spec:
  {{- if not (and $isApi $.Values.autoscaling.enabled) }}
  replicas: {{ $values.replicas }}
  {{- end }}
  strategy:
    # Old pods serve until new ones are ready, which they are only once the migration has run.
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "memhold.selector" $self | nindent 6 }}
  template:
    metadata:
      {{- include "memhold.podMetadata" $self | nindent 6 }}
    spec:
      {{- include "memhold.pod" $ | nindent 6 }}
      # A pause of 5 s, then up to 15 s for open requests and 10 s for background work.
      terminationGracePeriodSeconds: 40
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "memhold.selector" $self | nindent 14 }}
      initContainers:
        - name: wait
          command: [memhold, wait, schema]
          {{- include "memhold.container" (list $ $values.resources) | nindent 10 }}
          env:
            {{- include "memhold.environment" $self | nindent 12 }}
      containers:
        - name: {{ $component }}
          {{- if $isApi }}
          command: [memhold, serve, --host, 0.0.0.0, --port, "8420", --metrics-port, "9420", --no-worker]
          lifecycle:
            # Requests keep arriving until every proxy has heard that the pod is going.
            preStop:
              sleep: {seconds: 5}
          {{- else }}
          command: [memhold, worker, --host, 0.0.0.0, --metrics-port, "9420"]
          {{- end }}
          {{- include "memhold.container" (list $ $values.resources) | nindent 10 }}
          env:
            {{- include "memhold.environment" $self | nindent 12 }}
          ports:
            {{- if $isApi }}
            - {name: http, containerPort: 8420}
            {{- end }}
            - {name: metrics, containerPort: 9420}
          startupProbe:
            httpGet: {path: /healthz, port: {{ $probed }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: {{ $probed }}}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: {{ ternary "/readyz" "/healthz" $isApi }}, port: {{ $probed }}}
            periodSeconds: 5
            timeoutSeconds: 4
{{- end }}
