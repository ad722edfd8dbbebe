# Roles for the gate's users. None is aggregated into view, edit or admin, and none has a wildcard:
# "*" on actiondefinitions would include approve.
#
# Proposes any action in the namespace where it is bound.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-requester
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [actiongate.dev]
  resources: [actionrequests]
  verbs: [create, get, list, watch, patch]
- apiGroups: [actiongate.dev]
  resources: [actiondefinitions]
  verbs: [request]
---
# Decides, resolves, cancels, freezes and grants any action in the namespace where it is bound.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-approver
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [actiongate.dev]
  resources: [actionrequests, approvals, operations]
  verbs: [get, list, watch, patch]
- apiGroups: [actiongate.dev]
  resources: [actionfreezes, actiongrants]
  verbs: [create, get, list, watch, update, patch, delete]
- apiGroups: [actiongate.dev]
  resources: [budgetusages]
  verbs: [get, list, watch]
- apiGroups: [actiongate.dev]
  resources: [actiondefinitions]
  verbs: [approve, resolve]
---
# Carries other people's signed decisions, and can make none. For Flux or Argo CD.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-deliverer
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [actiongate.dev]
  resources: [approvals]
  verbs: [create, get, list, watch, patch]
- apiGroups: [actiongate.dev]
  resources: [actiondefinitions]
  verbs: [deliver]
---
# Reads the records and, when bound cluster-wide, the rules and keys that they name.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-auditor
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
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [actiongate-archive]
  verbs: [get, list]
---
# Discovers which actions exist. Definitions are cluster-scoped, so this needs a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-catalog
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [actiongate.dev]
  resources: [actiondefinitions]
  verbs: [get, list, watch]
---
# Defines what the gate does, and so is trusted. Bind it cluster-wide.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: actiongate-platform
  labels: {{ include "actiongate.labels" $ }}
rules:
- apiGroups: [actiongate.dev]
  resources: [actiondefinitions, actionpolicies, approvers, notificationchannels, providers]
  verbs: [create, get, list, watch, update, patch, delete]
# The rest is what `kubectl actiongate doctor`, `budgets` and `shadow` ask.
- apiGroups: [actiongate.dev]
  resources: [actionfreezes, actiongrants, actionrequests, budgetusages]
  verbs: [list]
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  resourceNames: [actiongate]
  verbs: [get]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [list]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterrolebindings, clusterroles, rolebindings, roles]
  verbs: [list]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
- apiGroups: [""]
  resources: [namespaces, serviceaccounts]
  verbs: [list]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [actiongate-heartbeat, actiongate-stored]
  verbs: [get]
- apiGroups: [""]
  resources: [configmaps]
  resourceNames: [actiongate-archive]
  verbs: [get]
- apiGroups: [apps]
  resources: [deployments]
  resourceNames: [actiongate-gateway]
  verbs: [get]
