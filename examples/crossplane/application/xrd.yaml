apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: applications.platform.example.org
  annotations:
    crossplane-portal.io/title: Application environment
    crossplane-portal.io/description: A database, a bucket and the configuration that points an application at them.
    crossplane-portal.io/icon: application
    crossplane-portal.io/category: Applications
    crossplane-portal.io/owner: group:default/platform
    crossplane-portal.io/contact: mailto:platform@example.org
    # These prices are made up. They stand for the database and the bucket too.
    crossplane-portal.io/monthly-cost: "spec.environment == 'production' ? 73.5 : 21.0"
spec:
  scope: Namespaced
  group: platform.example.org
  names:
    kind: Application
    plural: applications
  defaultCompositionRef:
    name: application
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - { name: SIZED-FOR, type: string, jsonPath: .spec.environment }
      schema:
        openAPIV3Schema:
          type: object
          description: What one application needs. The ConfigMap <name>-config names its parts.
          properties:
            spec:
              type: object
              required: [team]
              properties:
                team:
                  type: string
                  title: Team
                  description: The team that pays for the environment, such as team-a.
                  pattern: ^[a-z0-9]([a-z0-9-]*[a-z0-9])?$
                  maxLength: 63
                  x-ui-order: 1
                environment:
                  type: string
                  title: Sized for
                  description: Production gets a larger database and a bucket with versioning.
                  enum: [development, staging, production]
                  default: development
                  x-ui-order: 2
                logLevel:
                  type: string
                  title: Log level
                  description: Passed to the application as LOG_LEVEL.
                  enum: [debug, info, warn, error]
                  default: info
                  x-ui-order: 3
                  x-ui-advanced: true
