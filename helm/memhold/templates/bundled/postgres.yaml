{{- define "memhold.postgresContainer" -}}
env:
  # Below the volume's root, which the postgres user does not own.
  - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
  - {name: POSTGRES_INITDB_ARGS, value: --auth-host=scram-sha-256}
  {{- include "memhold.secretVariable" (list . "POSTGRES_PASSWORD" "postgres-superuser-password") | nindent 2 }}
  {{- include "memhold.secretVariable" (list . "OWNER_PASSWORD" "postgres-owner-password") | nindent 2 }}
  {{- include "memhold.secretVariable" (list . "SERVING_PASSWORD" "postgres-password") | nindent 2 }}
readinessProbe:
  # By TCP: while the image sets the database up, it listens on its socket alone.
  exec:
    command: [pg_isready, --host, 127.0.0.1, --port, "5432"]
  periodSeconds: 5
  timeoutSeconds: 4
volumeMounts:
  - {name: data, mountPath: /var/lib/postgresql/data}
  - {name: tmp, mountPath: /tmp}
  - {name: socket, mountPath: /var/run/postgresql}
  - {name: first-start, mountPath: /docker-entrypoint-initdb.d}
{{- end }}

{{- define "memhold.postgresVolumes" -}}
- {name: socket, emptyDir: {}}
- {name: first-start, configMap: {name: {{ include "memhold.name" . }}-postgres}}
{{- end }}

{{- if .Values.postgres.bundled }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "memhold.metadata" (list . "postgres") | nindent 2 }}
data:
  {{- (.Files.Glob "files/create-database.sql").AsConfig | nindent 2 }}
---
{{ include "memhold.singleNode" (dict "root" . "component" "postgres" "port" 5432 "user" 999 "container" (include "memhold.postgresContainer" .) "volumes" (include "memhold.postgresVolumes" .)) }}
{{- end }}
