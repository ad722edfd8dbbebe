# Moves ended requests to PostgreSQL. Create the Secret actiongate-archive first, as docs/archive.md says.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
- target: {kind: Deployment, name: actiongate}
  patch: |-
    - {op: add, path: /spec/template/spec/containers/0/args/-, value: "--archive-url=$(ARCHIVE_URL)"}
    - op: add
      path: /spec/template/spec/containers/0/env/-
      value: {name: ARCHIVE_URL, valueFrom: {secretKeyRef: {name: actiongate-archive, key: url}}}
    - op: add
      path: /spec/template/spec/containers/0/env/-
      value: {name: PGPASSWORD, valueFrom: {secretKeyRef: {name: actiongate-archive, key: password}}}
    - {op: add, path: /spec/template/spec/containers/0/volumeMounts/-, value: {name: archive, mountPath: /archive}}
    - op: add
      path: /spec/template/spec/volumes/-
      value: {name: archive, secret: {secretName: actiongate-archive, optional: true, items: [{key: ca.crt, path: ca.crt}]}}
- target: {kind: ValidatingWebhookConfiguration, name: actiongate}
  patch: |-
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: actiongate}
    webhooks:
    - {name: validate-actionrequest-deletion.actiongate.dev, failurePolicy: Fail}
