# The yardstick: a custom resource with no webhook, no validation rule and no controller.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: plains.demo.actiongate.dev
spec:
  group: demo.actiongate.dev
  scope: Namespaced
  names: {kind: Plain, plural: plains}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              text: {type: string}
          status:
            type: object
            properties:
              phase: {type: string}
