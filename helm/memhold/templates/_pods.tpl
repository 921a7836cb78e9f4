{{/* What the restricted Pod Security Standard asks of a pod. Takes the user's id. */}}
{{- define "memhold.restrictedPod" -}}
automountServiceAccountToken: false
{{- /* A Service named memhold would put MEMHOLD_PORT and the like among the settings. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ . }}
  runAsGroup: {{ . }}
  fsGroup: {{ . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "memhold.restrictedContainer" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes (list $ COMPONENT). */}}
{{- define "memhold.podMetadata" -}}
{{- $ := first . -}}
labels:
  {{- merge (include "memhold.selector" . | fromYaml) $.Values.podLabels | toYaml | nindent 2 }}
{{- with $.Values.podAnnotations }}
annotations:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* Shared by the pods that run Memhold's image. */}}
{{- define "memhold.pod" -}}
{{ include "memhold.restrictedPod" 10001 }}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
{{- with get $.Values $field }}
{{ $field }}:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: {}
  {{- with .Values.extraVolumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* Takes (list $ RESOURCES). */}}
{{- define "memhold.container" -}}
{{- $ := first . -}}
image: {{ printf "%s:%s" $.Values.image.repository ($.Values.image.tag | default $.Chart.AppVersion | toString) | quote }}
imagePullPolicy: {{ $.Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
{{ include "memhold.restrictedContainer" $ }}
resources:
  {{- toYaml (last .) | nindent 2 }}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- with $.Values.extraVolumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
