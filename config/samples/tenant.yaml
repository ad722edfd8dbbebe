# A tenant for trying the samples: sales-agent may request any action in it, and founder may approve any.
# quote/3-tenant.yaml shows how to grant single actions.
apiVersion: v1
kind: Namespace
metadata: {name: studio}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: sales-agent, namespace: studio}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: sample-requesters, namespace: studio}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-requester}
subjects:
- {kind: ServiceAccount, name: sales-agent, namespace: studio}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: sample-approvers, namespace: studio}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-approver}
subjects:
- {kind: User, name: founder, apiGroup: rbac.authorization.k8s.io}
---
# Lets the agent list the actions, which `kubectl actiongate mcp` and `actions` need.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: sample-catalog}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-catalog}
subjects:
- {kind: ServiceAccount, name: sales-agent, namespace: studio}
