# Generated from config/chart by `make generate`. Do not edit.
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: actiongate
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: actiongate
  ingress:
  - ports: [{port: webhook}]
  - ports: [{port: metrics}]
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: actiongate-inbox
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: actiongate-inbox
  ingress:
  - ports: [{port: http}]
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: actiongate-gateway
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: actiongate-gateway
  ingress:
  - ports: [{port: mcp}]
  - ports: [{port: metrics}]
  policyTypes: [Ingress]
