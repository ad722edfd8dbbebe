# Stamps and seals who asked, who decided and who resolved.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: actiongate
webhooks:
- name: mutate-actionrequest.actiongate.dev
  admissionReviewVersions: [v1]
  failurePolicy: Fail
  sideEffects: None
  timeoutSeconds: 10
  clientConfig:
    service: {name: actiongate-webhook, namespace: actiongate-system, path: /mutate-actionrequest}
  matchConditions:
  - name: not-the-operator
    expression: request.userInfo.username != 'system:serviceaccount:actiongate-system:actiongate'
  rules:
  - apiGroups: [actiongate.dev]
    apiVersions: [v1alpha1]
    resources: [actionrequests]
    operations: [CREATE, UPDATE]
- name: mutate-approval.actiongate.dev
  admissionReviewVersions: [v1]
  failurePolicy: Fail
  sideEffects: None
  timeoutSeconds: 10
  clientConfig:
    service: {name: actiongate-webhook, namespace: actiongate-system, path: /mutate-approval}
  matchConditions:
  - name: not-the-operator
    expression: request.userInfo.username != 'system:serviceaccount:actiongate-system:actiongate'
  rules:
  - apiGroups: [actiongate.dev]
    apiVersions: [v1alpha1]
    resources: [approvals]
    operations: [CREATE, UPDATE]
- name: mutate-operation.actiongate.dev
  admissionReviewVersions: [v1]
  failurePolicy: Fail
  sideEffects: None
  timeoutSeconds: 10
  clientConfig:
    service: {name: actiongate-webhook, namespace: actiongate-system, path: /mutate-operation}
  matchConditions:
  - name: not-the-operator
    expression: request.userInfo.username != 'system:serviceaccount:actiongate-system:actiongate'
  rules:
  - apiGroups: [actiongate.dev]
    apiVersions: [v1alpha1]
    resources: [operations]
    operations: [CREATE, UPDATE]
