# Lets the agent read the action definitions, which `kubectl actiongate actions` and `mcp` need.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: studio-catalog}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-catalog}
subjects:
- {kind: ServiceAccount, name: sales-agent, namespace: studio}
