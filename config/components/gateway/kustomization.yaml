# The gateway. Patch its address, as config/example does.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- gateway.yaml
