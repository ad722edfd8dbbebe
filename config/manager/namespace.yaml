---
apiVersion: v1
kind: Namespace
metadata:
  name: "actiongate-system"
  labels:
    app.kubernetes.io/part-of: actiongate
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
