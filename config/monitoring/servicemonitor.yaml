apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: actiongate
spec:
  jobLabel: app.kubernetes.io/part-of
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-metrics
  endpoints:
  - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: actiongate-gateway
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-gateway
  endpoints:
  - port: metrics
