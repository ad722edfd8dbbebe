apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: roll-back-web, namespace: studio}
spec:
  action: roll-back-deployment
  targets:
  - {role: deployment, name: web}
  - {role: revision, name: web-7d4b9c}   # from `kubectl get replicasets -l app=web -o wide`
