# Takes the webhooks' certificate from cert-manager.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
- certificate.yaml
patches:
- target: {kind: Deployment, name: actiongate}
  patch: |-
    - {op: test, path: /spec/template/spec/containers/0/args/0, value: --manage-certs=true}
    - {op: replace, path: /spec/template/spec/containers/0/args/0, value: --manage-certs=false}
    - {op: replace, path: /spec/template/spec/volumes/0, value: {name: certs, secret: {secretName: actiongate-webhook-tls}}}
- target: {group: admissionregistration.k8s.io, name: actiongate}
  patch: |-
    kind: WebhookConfiguration
    metadata:
      name: actiongate
      annotations: {cert-manager.io/inject-ca-from: actiongate-system/actiongate-webhook}
- target: {name: actiongate-certificates}
  patch: |-
    $patch: delete
    kind: ClusterRole
    metadata: {name: actiongate-certificates}
