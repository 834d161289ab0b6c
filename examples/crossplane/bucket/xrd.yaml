apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: buckets.storage.example.org
  annotations:
    crossplane-portal.io/title: Storage bucket
    crossplane-portal.io/description: Object storage for files. This example only records the request in a ConfigMap.
    crossplane-portal.io/icon: storage
    crossplane-portal.io/category: Storage
    crossplane-portal.io/owner: group:default/platform
    crossplane-portal.io/contact: mailto:platform@example.org
    # These prices are made up.
    crossplane-portal.io/monthly-cost: 'spec.versioning ? 3.5 : 2.0'
spec:
  scope: Namespaced
  group: storage.example.org
  names:
    kind: Bucket
    plural: buckets
  defaultCompositionRef:
    name: bucket-configmap
  versions:
    - name: v1alpha1
      served: true
      referenceable: true
      additionalPrinterColumns:
        - { name: REGION, type: string, jsonPath: .spec.region }
      schema:
        openAPIV3Schema:
          type: object
          description: A request for object storage.
          properties:
            spec:
              type: object
              properties:
                region:
                  type: string
                  title: Region
                  description: Where the files are kept.
                  enum: [eu-de, eu-nl, eu-ch2]
                  default: eu-de
                  x-ui-order: 1
                versioning:
                  type: boolean
                  title: Versioning
                  description: Keep earlier versions of a file when it is overwritten or deleted.
                  default: false
                  x-ui-order: 2
                tags:
                  type: object
                  title: Tags
                  description: Keys and values for cost reports.
                  maxProperties: 20
                  additionalProperties:
                    type: string
                    maxLength: 255
                  x-ui-order: 3
