# Generated from config/chart by `make generate`. Do not edit.
---
# What the gateway may do by itself. All else it does as an agent that a tenant has enrolled.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: actiongate-gateway
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-gateway
  labels: {app.kubernetes.io/part-of: actiongate}
rules:
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [actiongate.dev]
  resources: [actiondefinitions]
  verbs: [get, list, watch]
# To find the one that names an OIDC subject.
- apiGroups: [""]
  resources: [serviceaccounts]
  verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: actiongate-gateway
  labels: {app.kubernetes.io/part-of: actiongate}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-gateway}
subjects:
- {kind: ServiceAccount, name: actiongate-gateway, namespace: "actiongate-system"}
