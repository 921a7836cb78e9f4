{{- define "memhold.redisContainer" -}}
command:
  - sh
  - -c
  - |
    case "$REDIS_PASSWORD" in "" | *[!A-Za-z0-9._~-]*)
      echo "The secret redis-password goes into a URL. Use only letters, digits and . _ ~ -" >&2
      exit 1
    esac
    exec redis-server --bind 0.0.0.0 --port 6379 --requirepass "$REDIS_PASSWORD" \
      --maxmemory 96mb --maxmemory-policy allkeys-lru
workingDir: /data
env:
  {{- include "memhold.secretVariable" (list . "REDIS_PASSWORD" "redis-password") | nindent 2 }}
readinessProbe:
  tcpSocket: {port: redis}
  periodSeconds: 5
volumeMounts:
  - {name: data, mountPath: /data}
  - {name: tmp, mountPath: /tmp}
{{- end }}

{{- if .Values.redis.bundled }}
{{ include "memhold.singleNode" (dict "root" . "component" "redis" "port" 6379 "user" 999 "container" (include "memhold.redisContainer" .)) }}
{{- end }}
