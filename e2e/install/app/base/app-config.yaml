app:
  title: An adopter's portal
  baseUrl: http://127.0.0.1:${PORT}

backend:
  baseUrl: http://127.0.0.1:${PORT}
  listen:
    host: 127.0.0.1
    port: ${PORT}
  csp:
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
    connection: ':memory:'

auth:
  providers:
    guest: {}

catalog:
  locations:
    - type: file
      target: ../../org.yaml
      rules:
        - allow: [User, Group, Component]
