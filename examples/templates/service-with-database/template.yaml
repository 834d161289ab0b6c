apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: service-with-database
  title: Service with a database
  description: Creates a PostgreSQL database, waits for it, and renders a Deployment that reads its credentials and a component that depends on it.
  tags: [crossplane]
spec:
  type: service
  owner: group:default/platform

  parameters:
    - title: Service
      required: [name, image]
      properties:
        name:
          type: string
          title: Service name
          description: Lower-case letters, digits and hyphens.
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
          maxLength: 63
        image:
          type: string
          title: Container image
          description: Such as orders:1.0.
        description:
          type: string
          title: Description
        owner:
          type: string
          title: Owner
          description: Who looks after the service. You, if left empty.
          ui:field: OwnerPicker
          ui:options:
            catalogFilter: { kind: Group }
    - title: Database
      required: [database]
      properties:
        database:
          type: object
          ui:field: CrossplaneResourceForm
          ui:options:
            cluster: local
            offering: dbinstances.database.example.org
            initial:
              spec: { flavor: medium }

  steps:
    - id: component
      name: Look for the service in the catalog
      action: catalog:fetch
      input:
        entityRef: component:default/${{ parameters.name }}
        optional: true

    - id: create
      name: Request the database
      action: crossplane-portal:resource:create
      input:
        request: ${{ parameters.database }}
        # A new service is linked by its own catalog-info.yaml, from the moment that is registered.
        components: ${{ ['component:default/' + parameters.name] if steps.component.output.entity else [] }}

    - id: wait
      name: Wait for the database
      action: crossplane-portal:resource:wait
      input:
        resource: ${{ steps.create.output.resource }}

    - id: render
      name: Render the files
      action: fetch:template
      input:
        url: ./skeleton
        templateFileExtension: true
        values:
          name: ${{ parameters.name }}
          image: ${{ parameters.image }}
          description: ${{ parameters.description or '' }}
          owner: ${{ parameters.owner or user.ref }}
          database: ${{ steps.wait.output.entityRef }}
          namespace: ${{ steps.wait.output.namespace }}
          # In a dry run, or while a pull request is open, there is no Secret yet.
          # The second name is the one that this offering's Composition gives it.
          secretName: ${{ steps.wait.output.secretName or (steps.wait.output.name + '-connection') }}

    # Put your publish action here, such as publish:github, and catalog:register after it.
    - id: show
      name: Show the files
      action: debug:log
      input:
        listWorkspace: with-contents

  output:
    links:
      - title: Live status
        icon: dashboard
        url: ${{ steps.wait.output.url }}
      - title: Database in the catalog
        icon: catalog
        entityRef: ${{ steps.wait.output.entityRef }}
