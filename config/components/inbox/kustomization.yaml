# The hosted inbox. Patch its address, issuer and client, as config/example does.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- inbox.yaml
patches:
- target: {kind: Deployment, name: actiongate}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--inbox-url=https://inbox.example.com"}
