# The hosted inbox. Patch its first three flags, as docs/install.md shows.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- inbox.yaml
