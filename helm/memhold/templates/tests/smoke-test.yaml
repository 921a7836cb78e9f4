apiVersion: v1
kind: Pod
metadata:
  name: {{ include "memhold.name" . }}-test
  namespace: {{ .Release.Namespace | quote }}
  {{- $hook := dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation" }}
  {{- merge (dict "annotations" $hook) (include "memhold.podMetadata" (list . "test") | fromYaml) | toYaml | nindent 2 }}
spec:
  {{- include "memhold.pod" . | nindent 2 }}
  restartPolicy: Never
  containers:
    - name: test
      command: [memhold, smoke-test, "http://{{ include "memhold.name" . }}:{{ .Values.service.port }}"]
      {{- include "memhold.container" (list . .Values.jobs.resources) | nindent 6 }}
      env:
        {{- include "memhold.secretVariable" (list . "MEMHOLD_OPERATOR_KEY" "operator-key") | nindent 8 }}
