apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: readonlylogin-sql
  labels:
    provider: sql
  annotations:
    crossplane-portal.io/description: A role on the shared PostgreSQL server that may connect to one database, and read it.
spec:
  compositeTypeRef:
    apiVersion: database.example.org/v1alpha1
    kind: ReadOnlyLogin
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := getCompositeResource . }}
            {{- $role := getComposedResource . "role" }}
            {{- $connect := getComposedResource . "connect" }}
            {{- $connection := getComposedResource . "connection" }}
            {{- $ready := dict }}
            {{- range list "role" "connect" "read" "usage" }}
            {{- $status := (getResourceCondition "Ready" (getComposedResource $ .)).Status }}
            {{- $_ := set $ready . (ternary "True" "False" (eq $status "True")) }}
            {{- end }}
            {{- $id := printf "ro_%s_%s" ($xr.metadata.name | replace "-" "_" | trunc 40) (sha256sum $xr.metadata.uid | trunc 12) }}

            {{- /*
              The database's name on the server comes from the DbInstance's own part. Its Secret
              has it too, but a team that can write Secrets could name another team's there.
            */}}
            {{- $part := "" }}
            {{- range getExtraResources . "instance" }}
            {{- range dig "spec" "crossplane" "resourceRefs" list .resource }}
            {{- if eq .kind "Database" }}{{ $part = .name }}{{ end }}
            {{- if eq .kind "InstanceV3" }}{{ fail "A read-only login needs a database on the shared server." }}{{ end }}
            {{- end }}
            {{- end }}
            {{- $database := "" }}
            {{- range getExtraResources . "database" }}
            {{- if eq (getResourceCondition "Ready" .).Status "True" }}
            {{- $database = get .resource.metadata.annotations "crossplane.io/external-name" }}
            {{- end }}
            {{- end }}
            {{- $database = dig "spec" "forProvider" "database" $database $connect }}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ExtraResources
            requirements:
              instance:
                apiVersion: database.example.org/v1alpha1
                kind: DbInstance
                namespace: {{ quote $xr.metadata.namespace }}
                matchName: {{ quote $xr.spec.database }}
              {{- with $part }}
              database:
                apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
                kind: Database
                namespace: {{ quote $xr.metadata.namespace }}
                matchName: {{ quote . }}
              {{- end }}
            ---
            apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
            kind: Role
            metadata:
              annotations:
                {{ setResourceNameAnnotation "role" }}
                # While its database is not there, the login is of no use.
                gotemplating.fn.crossplane.io/ready: {{ ternary "False" $ready.role (empty $database) | quote }}
                crossplane.io/external-name: {{ quote $id }}
            spec:
              forProvider:
                connectionLimit: {{ ternary $xr.spec.maxConnections -1 $xr.spec.limitConnections }}
                privileges:
                  login: true
                  inherit: true
                  superUser: false
                  createDb: false
                  createRole: false
                  replication: false
                  bypassRls: false
              writeConnectionSecretToRef:
                name: {{ printf "%s.role" $xr.metadata.name | quote }}

            {{- if or $connect (and $database (eq $ready.role "True")) }}
            ---
            apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
            kind: Grant
            metadata:
              annotations:
                {{ setResourceNameAnnotation "connect" }}
                gotemplating.fn.crossplane.io/ready: {{ quote $ready.connect }}
            spec:
              forProvider:
                role: {{ quote $id }}
                database: {{ quote $database }}
                privileges: [CONNECT]
            ---
            apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
            kind: Grant
            metadata:
              annotations:
                {{ setResourceNameAnnotation "read" }}
                gotemplating.fn.crossplane.io/ready: {{ quote $ready.read }}
            spec:
              # provider-sql can only grant tables by name. This role covers them all, present and
              # future, but also the server's catalogs, which hold every role's password hash. Do
              # not offer it on a server whose teams may not trust each other that far.
              forProvider:
                role: {{ quote $id }}
                memberOf: pg_read_all_data
            {{- end }}

            {{- with $connect }}
            ---
            # The provider can revoke the grant, and then drop the role, only while the database exists.
            apiVersion: protection.crossplane.io/v1beta1
            kind: Usage
            metadata:
              annotations:
                {{ setResourceNameAnnotation "usage" }}
                gotemplating.fn.crossplane.io/ready: {{ quote $ready.usage }}
            spec:
              reason: {{ printf "The read-only login %s uses it" $xr.metadata.name | quote }}
              of:
                apiVersion: database.example.org/v1alpha1
                kind: DbInstance
                resourceRef:
                  name: {{ quote $xr.spec.database }}
              by:
                apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
                kind: Grant
                resourceRef:
                  name: {{ quote .metadata.name }}
            {{- end }}

            {{- if or $connection (and (eq $ready.connect "True") (eq $ready.read "True")) }}
            {{- $login := dig "resources" "role" "connectionDetails" (dig "data" dict $connection) .observed }}
            ---
            apiVersion: v1
            kind: Secret
            metadata:
              # Not <name>-connection, which a DbInstance of the same name has.
              name: {{ printf "%s-login" $xr.metadata.name | quote }}
              annotations:
                {{ setResourceNameAnnotation "connection" }}
                gotemplating.fn.crossplane.io/ready: {{ ternary "True" "False" (hasKey $login "password") | quote }}
            data:
              database: {{ b64enc $database | quote }}
              {{- range $key, $value := pick $login "endpoint" "port" "username" "password" }}
              {{ $key }}: {{ quote $value }}
              {{- end }}
            {{- end }}
