apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: rotate-password
  title: Rotate a database's password
  description: Gives the login of one of your team's databases a new password.
  tags: [crossplane]
spec:
  type: resource
  owner: group:default/platform

  parameters:
    - title: Choose
      required: [database]
      properties:
        database:
          type: string
          title: Database
          ui:field: CrossplaneResourcePicker
          ui:options:
            offering: dbinstances.database.example.org
            mine: true

  steps:
    - id: rotate
      name: Ask for a new password
      action: crossplane-portal:resource:action
      input:
        resource: ${{ parameters.database }}
        action: rotate-password

  output:
    links:
      - title: The change
        url: ${{ steps.rotate.output.changeUrl }}
