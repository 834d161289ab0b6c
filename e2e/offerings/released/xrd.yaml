apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: dbinstances.database.example.org
  annotations:
    crossplane-portal.io/title: PostgreSQL database
    crossplane-portal.io/description: A PostgreSQL database with its own login, for one application.
    crossplane-portal.io/icon: database
    crossplane-portal.io/category: Databases
    crossplane-portal.io/docs-url: https://www.postgresql.org/docs/
    crossplane-portal.io/connection-keys: endpoint,port,username,password,database
spec:
  scope: Namespaced
  group: database.example.org
  names:
    kind: DbInstance
    plural: dbinstances
  defaultCompositionRef:
    name: dbinstance-sql
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - { name: FLAVOR, type: string, jsonPath: .spec.flavor }
        - { name: SIZE, type: integer, jsonPath: .spec.size }
      schema:
        openAPIV3Schema:
          type: object
          description: A PostgreSQL database. Its credentials are in the Secret <name>-connection.
          properties:
            spec:
              type: object
              required: [name, team]
              x-kubernetes-validations:
                - rule: self.flavor != 'small' || self.size <= 200
                  message: The small flavor holds at most 200 GB. Choose a larger flavor or a smaller size.
                  fieldPath: .size
              properties:
                name:
                  type: string
                  title: Database name
                  description: What the database is called when it is created. A suffix is added to keep it unique.
                  pattern: ^[a-z][a-z0-9_-]*$
                  maxLength: 63
                  x-ui-order: 1
                team:
                  type: string
                  title: Team
                  description: The team that pays for the database, such as team-a.
                  pattern: ^[a-z0-9]([a-z0-9-]*[a-z0-9])?$
                  maxLength: 63
                  x-ui-order: 2
                availabilityZone:
                  type: string
                  title: Availability zone
                  description: The data centre in which the database runs.
                  enum: [eu-de-01, eu-de-02, eu-de-03]
                  default: eu-de-01
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: The availability zone cannot be changed.
                  x-ui-order: 3
                flavor:
                  type: string
                  title: Flavor
                  description: How much CPU and memory the database gets.
                  enum: [small, medium, large]
                  default: small
                  x-ui-order: 4
                size:
                  type: integer
                  title: Size
                  description: Storage in GB. The small flavor holds at most 200.
                  minimum: 40
                  maximum: 500
                  default: 40
                  x-ui-order: 5
