# One for each namespace whose credentials the portal may hand out.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: crossplane-portal:secrets
  namespace: team-a
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: crossplane-portal:secrets
subjects:
  - kind: ServiceAccount
    name: crossplane-portal
    namespace: crossplane-portal
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: crossplane-portal:secrets
  namespace: team-b
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: crossplane-portal:secrets
subjects:
  - kind: ServiceAccount
    name: crossplane-portal
    namespace: crossplane-portal
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: crossplane-portal:secrets
  namespace: team-b-production
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: crossplane-portal:secrets
subjects:
  - kind: ServiceAccount
    name: crossplane-portal
    namespace: crossplane-portal
