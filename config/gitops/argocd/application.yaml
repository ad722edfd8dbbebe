# Delivers the signed decisions in one directory of a repository to the tenant "studio".
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: decisions, namespace: argocd}
spec:
  sourceRepos: [https://git.example.com/studio/approvals.git]
  destinations:
  - {server: https://kubernetes.default.svc, namespace: studio}
  # Whoever can merge to this repository can deliver Approvals, and nothing else.
  namespaceResourceWhitelist:
  - {group: actiongate.dev, kind: Approval}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: decisions, namespace: argocd}
spec:
  project: decisions
  source:
    repoURL: https://git.example.com/studio/approvals.git
    targetRevision: main
    path: decisions
  destination: {server: https://kubernetes.default.svc, namespace: studio}
  syncPolicy:
    # The operator owns Approvals. Argo CD only adds decisions to them.
    automated: {prune: false, selfHeal: false}
    syncOptions: [ServerSideApply=true]
