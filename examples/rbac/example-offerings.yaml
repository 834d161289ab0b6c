# What the portal needs for the offerings in examples/crossplane. Write one like it for your own.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: crossplane-portal:example-offerings
  labels:
    crossplane-portal.io/aggregate-to-portal: 'true'
rules:
  # What users request.
  - apiGroups: [database.example.org]
    resources: [dbinstances, readonlylogins]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [storage.example.org]
    resources: [buckets]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [platform.example.org]
    resources: [applications]
    verbs: [get, list, watch, create, patch, delete]
  - apiGroups: [security.example.org]
    resources: [apikeys]
    verbs: [get, list, watch, create, patch, delete]
  # What those are composed of.
  - apiGroups: [security.example.org]
    resources: [xapikeys]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [configmaps]
    verbs: [get, list, watch]
  - apiGroups:
      - postgresql.sql.m.crossplane.io
      - compute.opentelekomcloud.m.crossplane.io
      - rds.opentelekomcloud.m.crossplane.io
      - vpc.opentelekomcloud.m.crossplane.io
    resources: ['*']
    verbs: [get, list, watch]
