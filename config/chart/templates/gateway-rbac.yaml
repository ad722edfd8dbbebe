# What the gateway may do by itself. All else it does as an agent that a tenant has enrolled.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: actiongate-gateway
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ include "actiongate.labels" $ }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-gateway
  labels: {{ include "actiongate.labels" $ }}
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
  labels: {{ include "actiongate.labels" $ }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-gateway}
subjects:
- {kind: ServiceAccount, name: actiongate-gateway, namespace: {{ .Release.Namespace | quote }}}
