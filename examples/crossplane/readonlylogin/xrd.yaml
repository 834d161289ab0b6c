apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: readonlylogins.database.example.org
  annotations:
    crossplane-portal.io/title: Read-only login
    crossplane-portal.io/description: A login to a database that you already have. It can **read** every table there, and change none.
    crossplane-portal.io/icon: key
    crossplane-portal.io/category: Databases
    crossplane-portal.io/owner: group:default/platform
    crossplane-portal.io/contact: mailto:platform@example.org
    crossplane-portal.io/connection-keys: endpoint,port,username,password,database
    crossplane-portal.io/plain-keys: endpoint,port,username,database
    crossplane-portal.io/monthly-cost: '0.0'
spec:
  scope: Namespaced
  group: database.example.org
  names:
    kind: ReadOnlyLogin
    plural: readonlylogins
  defaultCompositionRef:
    name: readonlylogin-sql
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - { name: DATABASE, type: string, jsonPath: .spec.database }
      schema:
        openAPIV3Schema:
          type: object
          description: A read-only login to a DbInstance. Its credentials are in the Secret <name>-login.
          properties:
            spec:
              type: object
              required: [database, team]
              properties:
                database:
                  type: string
                  title: Database
                  description: The database to read. It cannot be deleted while this login exists.
                  maxLength: 63
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: A login stays with its database.
                  x-ui-reference:
                    offering: dbinstances.database.example.org
                  x-ui-order: 1
                team:
                  type: string
                  title: Team
                  description: The team that answers for the login, which is the one that owns the namespace.
                  maxLength: 63
                  x-ui-default: owner.split('/')[1]
                  x-ui-locked: true
                  x-ui-order: 2
                limitConnections:
                  type: boolean
                  title: Limit connections
                  description: Keeps a busy report from crowding out the application.
                  default: false
                  x-ui-order: 3
                maxConnections:
                  type: integer
                  title: At most
                  description: How many connections can be open at once.
                  minimum: 1
                  maximum: 100
                  default: 5
                  x-ui-unit: connections
                  x-ui-visible-when: spec.limitConnections
                  x-ui-order: 4
