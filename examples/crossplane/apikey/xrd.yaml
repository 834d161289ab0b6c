# An XRD in the style of Crossplane 1: a cluster-scoped composite resource that
# teams request through a claim. Only the v1 API accepts claims.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xapikeys.security.example.org
  annotations:
    crossplane-portal.io/title: API key
    crossplane-portal.io/description: A random token with which one service identifies itself to another.
    crossplane-portal.io/icon: network
    crossplane-portal.io/category: Security
    crossplane-portal.io/owner: group:default/platform
    crossplane-portal.io/contact: mailto:platform@example.org
spec:
  scope: LegacyCluster
  group: security.example.org
  names:
    kind: XApiKey
    plural: xapikeys
  claimNames:
    kind: ApiKey
    plural: apikeys
  connectionSecretKeys: [clientId, token]
  defaultCompositionRef:
    name: apikey
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - { name: SERVICE, type: string, jsonPath: .spec.service }
      schema:
        openAPIV3Schema:
          type: object
          description: A random token. Its digest is recorded in a ConfigMap in crossplane-system.
          properties:
            spec:
              type: object
              required: [service]
              properties:
                service:
                  type: string
                  title: Service
                  description: The service that the key is for.
                  minLength: 1
                  maxLength: 100
                  x-ui-order: 1
                access:
                  type: string
                  title: Access
                  description: What the holder of the key may do there.
                  enum: [read, write]
                  default: read
                  x-ui-order: 2
