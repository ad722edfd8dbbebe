# The identity that Flux applies with. It can carry decisions and make none.
apiVersion: v1
kind: ServiceAccount
metadata: {name: gitops, namespace: studio}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flux-deliverer, namespace: studio}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-deliverer}
subjects:
- {kind: ServiceAccount, name: gitops, namespace: studio}
