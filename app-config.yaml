# The demo portal. `./yarnw start` adds its port, its database files and its clusters.
app:
  title: Crossplane Portal
  baseUrl: http://127.0.0.1:7007
  disableStaticFallbackCache: true

organization:
  name: Example

backend:
  baseUrl: http://127.0.0.1:7007
  listen:
    host: 127.0.0.1
    port: 7007
  csp:
    # The demo is served over plain HTTP.
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
  actions:
    pluginSources: [crossplane-portal]

auth:
  providers:
    demo: {}
  # For Backstage's CLI, which is always allowed, and no other client.
  clientIdMetadataDocuments:
    enabled: true
    allowedClientIdPatterns: []
  experimentalRefreshToken:
    enabled: true

permission:
  enabled: true

catalog:
  stitchingStrategy:
    pollingInterval: { milliseconds: 250 }
  locations:
    - type: file
      target: ../../examples/org/teams.yaml
      rules:
        - allow: [User, Group]
    - type: file
      target: ../../examples/org/components.yaml
    - type: file
      target: ../../examples/templates/*/template.yaml
      rules:
        - allow: [Template]

crossplanePortal:
  admins: [group:default/platform]
  viewers: [group:default/platform-viewers]
  defaultOwner: group:default/platform
  deleteAction: true
  # Of the examples' prices, which are made up.
  currency: EUR
  policies:
    - name: large-databases
      namespaces: [team-a, team-b]
      offerings: [dbinstances.database.example.org]
      when: object.spec.size > 200 && (oldObject == null || object.spec.size > oldObject.spec.size)
      effect: approve
      approvers: [group:default/platform]
      message: More than 200 GB needs the platform team's approval.
      fieldPath: spec.size
    - name: team-budget
      namespaces: [team-a, team-b]
      offerings: [dbinstances.database.example.org]
      when: object.spec.flavor == 'large' && cost.after > cost.before && cost.namespaceAfter > 400
      effect: deny
      message: This large database would take the team over its budget of 400 EUR a month.
      fieldPath: spec.flavor
  # Quicker than the default, so that a failure shows while you watch.
  notifications:
    settleSeconds: 5
  # Three demo users stand for everyone, tests included.
  limits:
    writesPerMinute: 6000
    dryRunsPerMinute: 6000
    revealsPerMinute: 600
