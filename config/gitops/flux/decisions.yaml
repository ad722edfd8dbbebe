# Delivers the signed decisions in one directory of a repository to the tenant "studio".
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: decisions, namespace: studio}
spec:
  url: https://git.example.com/studio/approvals.git
  ref: {branch: main}
  interval: 30s
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: decisions, namespace: studio}
spec:
  sourceRef: {kind: GitRepository, name: decisions}
  path: ./decisions
  interval: 5m
  serviceAccountName: gitops
  # The operator owns Approvals. Flux only adds decisions to them, and never deletes or replaces one.
  prune: false
  force: false
  wait: true
  timeout: 1m
  # Healthy means delivered. An Approval that waits for others, or has ended in any way, is no fault of the delivery.
  healthCheckExprs:
  - apiVersion: actiongate.dev/v1alpha1
    kind: Approval
    inProgress: status.phase == 'PENDING' && status.observedGeneration != metadata.generation
    failed: status.phase == 'PENDING' && has(status.decisions) && status.decisions.exists(d, !d.counted)
    current: status.phase != 'PENDING' || status.observedGeneration == metadata.generation
