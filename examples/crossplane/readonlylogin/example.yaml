apiVersion: database.example.org/v1alpha1
kind: ReadOnlyLogin
metadata:
  name: orders-reader
  namespace: team-a
spec:
  database: orders
  team: team-a
