# Lets Argo CD carry decisions. A default installation may do everything already; a restricted one needs this.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: argocd-deliverer, namespace: studio}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-deliverer}
subjects:
- {kind: ServiceAccount, name: argocd-application-controller, namespace: argocd}
