# What the operator may do. It reaches a target's kind only where a platform team grants that too.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: actiongate
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ include "actiongate.labels" $ }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-operator
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [actiongate.dev]
  resources:
  - actiondefinitions
  - actionfreezes
  - actiongrants
  - actionpolicies
  - actionrequests
  - approvals
  - approvers
  - budgetusages
  - notificationchannels
  - operations
  - providers
  verbs: [get, list, watch]
- apiGroups: [actiongate.dev]
  resources:
  - actiondefinitions/status
  - actionfreezes/status
  - actiongrants/status
  - actionpolicies/status
  - actionrequests/status
  - approvals/status
  - approvers/status
  - notificationchannels/status
  - operations/status
  - providers/status
  verbs: [update, patch]
- apiGroups: [actiongate.dev]
  resources: [approvals, budgetusages, operations]
  verbs: [create, update, patch, delete]
# To clear away those that ended long ago.
- apiGroups: [actiongate.dev]
  resources: [actionfreezes, actiongrants]
  verbs: [delete]
# Retention patches a request only to remove its finalizers.
- apiGroups: [actiongate.dev]
  resources: [actionrequests]
  verbs: [patch, delete]
# To learn that an upgrade has begun.
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, list, watch]
- apiGroups: [""]
  resources: [namespaces]
  verbs: [get, list, watch]
# To refuse a freeze on a mistyped agent.
- apiGroups: [""]
  resources: [serviceaccounts]
  verbs: [list]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
- apiGroups: ["", events.k8s.io]
  resources: [events]
  verbs: [create, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: actiongate-operator
  labels: {{ include "actiongate.labels" $ }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-operator}
subjects:
- {kind: ServiceAccount, name: actiongate, namespace: {{ .Release.Namespace | quote }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: actiongate-operator
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [get, list, watch, create, update]
- apiGroups: [""]
  resources: [configmaps]
  verbs: [get, list, watch, create, update, patch, delete]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, list, watch, create, update, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: actiongate-operator
  namespace: {{ .Release.Namespace | quote }}
  labels: {{ include "actiongate.labels" $ }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: actiongate-operator}
subjects:
- {kind: ServiceAccount, name: actiongate, namespace: {{ .Release.Namespace | quote }}}
{{- if not .Values.certManager.enabled }}
---
# To publish its certificate authority. It can change only its own two configurations.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-certificates
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  verbs: [list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [actiongate]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: actiongate-certificates
  labels: {{ include "actiongate.labels" $ }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-certificates}
subjects:
- {kind: ServiceAccount, name: actiongate, namespace: {{ .Release.Namespace | quote }}}
{{- end }}
