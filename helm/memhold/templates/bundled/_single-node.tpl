{{/*
A Service and a StatefulSet of one pod, with a volume named `data`.
Takes a dict: root, component, port, user, and as YAML the container's own fields and the other volumes.
*/}}
{{- define "memhold.singleNode" -}}
{{- $self := list .root .component -}}
{{- $values := get .root.Values .component -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "memhold.metadata" $self | nindent 2 }}
spec:
  selector:
    {{- include "memhold.selector" $self | nindent 4 }}
  ports:
    - {name: {{ .component }}, port: {{ .port }}, targetPort: {{ .component }}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "memhold.metadata" $self | nindent 2 }}
spec:
  serviceName: {{ include "memhold.name" .root }}-{{ .component }}
  replicas: 1
  selector:
    matchLabels:
      {{- include "memhold.selector" $self | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "memhold.selector" $self | nindent 8 }}
    spec:
      {{- include "memhold.restrictedPod" .user | nindent 6 }}
      {{- with .root.Values.imagePullSecrets }}
      imagePullSecrets:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: {{ .component }}
          image: {{ quote $values.image }}
          ports:
            - {name: {{ .component }}, containerPort: {{ .port }}}
          resources:
            {{- toYaml $values.resources | nindent 12 }}
          {{- include "memhold.restrictedContainer" .root | nindent 10 }}
          {{- .container | nindent 10 }}
      volumes:
        - {name: tmp, emptyDir: {}}
        {{- with .volumes }}
        {{- . | nindent 8 }}
        {{- end }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $values.storage.className }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests:
            storage: {{ $values.storage.size }}
{{- end }}
