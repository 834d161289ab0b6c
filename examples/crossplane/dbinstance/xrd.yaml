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
    crossplane-portal.io/owner: group:default/platform
    crossplane-portal.io/contact: mailto:platform@example.org
    crossplane-portal.io/connection-keys: endpoint,port,username,password,database
    crossplane-portal.io/plain-keys: endpoint,port,username,database
    crossplane-portal.io/guide: |
      ## What you get

      A database, and one login that owns it. No other team's login may connect to it.

      ## Connecting

      Once it is ready, its page has a connection URL. In Kubernetes, let your container read the Secret
      `<name>-connection` instead, so that nobody has to copy the password.

      ## Later on

      - **Add storage** and **Rotate password** are on its page.
      - For reports, **Add a read-only login** rather than sharing this one.
      - Deleting it drops the database with all its data.
    # These prices are made up.
    crossplane-portal.io/monthly-cost: >-
      {'small': 15.0, 'medium': 60.0, 'large': 240.0}[spec.flavor] + double(spec.size) * 0.1
    crossplane-portal.io/presets: |
      - name: development
        title: Development
        description: For trying things out.
        spec: { flavor: small, size: 40 }
      - name: standard
        title: Standard
        description: For most services.
        spec: { flavor: medium, size: 100 }
      - name: heavy
        title: Heavy load
        description: For many users at once.
        spec: { flavor: large, size: 200 }
    crossplane-portal.io/actions: |
      - name: rotate-password
        title: Rotate password
        description: Once this is applied, the old password stops working. An application that reads the Secret only at startup needs a restart.
        when: spec.crossplane.compositionRef.name == 'dbinstance-sql'
        set:
          spec.rotatedAt: now
      - name: add-storage
        title: Add storage
        when: spec.size < 500
        inputs:
          type: object
          properties:
            amount:
              type: integer
              title: Amount
              description: How much to add.
              minimum: 10
              default: 20
              x-ui-unit: GB
        set:
          spec.size: spec.size + inputs.amount
      - name: add-read-only-login
        title: Add a read-only login
        when: spec.crossplane.compositionRef.name == 'dbinstance-sql'
        request:
          offering: readonlylogins.database.example.org
          spec:
            database: name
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
                  x-ui-default: name
                  x-ui-order: 1
                team:
                  type: string
                  title: Team
                  description: The team that pays for the database, such as team-a.
                  pattern: ^[a-z0-9]([a-z0-9-]*[a-z0-9])?$
                  maxLength: 63
                  # Add x-ui-locked: true, and no team can name another.
                  x-ui-default: owner.split('/')[1]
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
                  x-ui-labels:
                    small:
                      { title: Small, description: 2 CPUs and 4 GB of memory }
                    medium:
                      { title: Medium, description: 4 CPUs and 8 GB of memory }
                    large:
                      { title: Large, description: 8 CPUs and 16 GB of memory }
                  x-ui-order: 4
                size:
                  type: integer
                  title: Size
                  description: Storage. The small flavor holds at most 200 GB.
                  minimum: 40
                  maximum: 500
                  default: 40
                  x-ui-unit: GB
                  x-ui-order: 5
                rotatedAt:
                  type: string
                  format: date-time
                  title: Rotation requested
                  description: A later time than the last gives the login a new password.
                  x-ui-hidden: true
