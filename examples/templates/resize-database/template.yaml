apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: resize-database
  title: Resize a database
  description: Changes the storage of one of your team's databases, and waits for it to be ready again.
  tags: [crossplane]
spec:
  type: resource
  owner: group:default/platform

  parameters:
    - title: Choose
      required: [database, size]
      properties:
        database:
          type: string
          title: Database
          ui:field: CrossplaneResourcePicker
          ui:options:
            offering: dbinstances.database.example.org
            mine: true
        size:
          type: integer
          title: Size in GB
        reason:
          type: string
          title: Reason
          description: For the history, and for whoever must approve a large size.
        timeoutSeconds:
          type: integer
          title: Seconds to wait
          default: 600

  steps:
    - id: update
      name: Resize it
      action: crossplane-portal:resource:update
      input:
        resource: ${{ parameters.database }}
        spec:
          size: ${{ parameters.size }}
        reason: ${{ parameters.reason }}

    - id: wait
      name: Wait for it
      action: crossplane-portal:resource:wait
      input:
        resource: ${{ parameters.database }}
        change: ${{ steps.update.output.changeId }}
        timeoutSeconds: ${{ parameters.timeoutSeconds }}

  output:
    links:
      - title: Live status
        icon: dashboard
        url: ${{ steps.wait.output.url }}
