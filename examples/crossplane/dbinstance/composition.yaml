apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: dbinstance-sql
  labels:
    provider: sql
  annotations:
    crossplane-portal.io/description: A database and its owner on a shared PostgreSQL server. Zone, flavor and size have no effect there.
spec:
  compositeTypeRef:
    apiVersion: database.example.org/v1alpha1
    kind: DbInstance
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
            {{- $database := getComposedResource . "database" }}
            {{- $grant := getComposedResource . "grant" }}
            {{- $connection := getComposedResource . "connection" }}
            {{- $roleReady := eq (getResourceCondition "Ready" $role).Status "True" }}
            {{- $databaseReady := eq (getResourceCondition "Ready" $database).Status "True" }}
            {{- $grantReady := eq (getResourceCondition "Ready" $grant).Status "True" }}

            {{- /*
              All namespaces share one server. Nobody can choose a UID, so with this suffix
              nobody can name another team's database. The first name is kept, because a
              new one would leave the data behind.
            */}}
            {{- $id := printf "%s_%s" ($xr.spec.name | replace "-" "_" | trunc 40) (sha256sum $xr.metadata.uid | trunc 12) }}
            {{- /* PostgreSQL reserves the prefix pg_ for its own roles. */}}
            {{- $id = regexReplaceAll "^pg_" $id "db_pg_" }}
            {{- $id = dig "metadata" "annotations" "crossplane.io/external-name" $id $role }}

            {{- /*
              provider-sql heeds the trigger only once it has changed a password. Until then, it
              makes a new one when the role's Secret is missing. So the first rotation moves a
              role that is ready to another Secret, and it stays with that.
            */}}
            {{- $secret := dig "spec" "writeConnectionSecretToRef" "name" (printf "%s-role" $xr.metadata.name) $role }}
            {{- if and $xr.spec.rotatedAt $roleReady }}
            {{- $secret = printf "%s-role-rotated" $xr.metadata.name }}
            {{- end }}
            ---
            apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
            kind: Role
            metadata:
              annotations:
                {{ setResourceNameAnnotation "role" }}
                gotemplating.fn.crossplane.io/ready: {{ ternary "True" "False" $roleReady | quote }}
                crossplane.io/external-name: {{ quote $id }}
            spec:
              # Nothing is left out: while the provider fills in a gap, it reports an error.
              forProvider:
                connectionLimit: -1
                {{- with $xr.spec.rotatedAt }}
                passwordRotationTrigger: {{ quote . }}
                {{- end }}
                privileges:
                  login: true
                  inherit: true
                  superUser: false
                  createDb: false
                  createRole: false
                  replication: false
                  bypassRls: false
              writeConnectionSecretToRef:
                name: {{ quote $secret }}

            {{- /*
              Each part waits for the one it needs, so that none reports an error on the
              way. A part that exists stays: leaving it out would delete it.
            */}}
            {{- if or $database $roleReady }}
            ---
            apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
            kind: Database
            metadata:
              annotations:
                {{ setResourceNameAnnotation "database" }}
                gotemplating.fn.crossplane.io/ready: {{ ternary "True" "False" $databaseReady | quote }}
                crossplane.io/external-name: {{ quote $id }}
            spec:
              forProvider:
                owner: {{ quote $id }}
            {{- end }}

            {{- if or $grant $databaseReady }}
            ---
            apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
            kind: Grant
            metadata:
              annotations:
                {{ setResourceNameAnnotation "grant" }}
                gotemplating.fn.crossplane.io/ready: {{ ternary "True" "False" $grantReady | quote }}
                crossplane-portal.io/deleted-with: database
            spec:
              # No Delete: the grant goes with its database, and the provider could never
              # revoke it once that database is gone.
              managementPolicies: [Observe, Create, Update, LateInitialize]
              forProvider:
                role: {{ quote $id }}
                database: {{ quote $id }}
                privileges: [CONNECT, CREATE, TEMPORARY]
                # PostgreSQL lets every role connect to a new database.
                revokePublicOnDb: true
            {{- end }}

            {{- if or $connection $grantReady }}
            {{- $login := dig "resources" "role" "connectionDetails" (dig "data" dict $connection) .observed }}
            ---
            apiVersion: v1
            kind: Secret
            metadata:
              name: {{ printf "%s-connection" $xr.metadata.name | quote }}
              annotations:
                {{ setResourceNameAnnotation "connection" }}
                gotemplating.fn.crossplane.io/ready: {{ ternary "True" "False" (hasKey $login "password") | quote }}
            data:
              database: {{ b64enc $id | quote }}
              {{- range $key, $value := pick $login "endpoint" "port" "username" "password" }}
              {{ $key }}: {{ quote $value }}
              {{- end }}
            {{- end }}
