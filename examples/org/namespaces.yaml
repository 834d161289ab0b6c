# The demo teams' namespaces. The annotations say which catalog group owns each, and which environment it is.
apiVersion: v1
kind: Namespace
metadata:
  name: team-a
  annotations:
    backstage.io/owner: group:default/team-a
    crossplane-portal.io/environment: staging
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-b
  annotations:
    backstage.io/owner: group:default/team-b
    crossplane-portal.io/environment: staging
---
apiVersion: v1
kind: Namespace
metadata:
  name: team-b-production
  annotations:
    backstage.io/owner: group:default/team-b
    crossplane-portal.io/environment: production
