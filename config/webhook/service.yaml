apiVersion: v1
kind: Service
metadata:
  name: actiongate-webhook
  namespace: actiongate-system
spec:
  selector:
    app.kubernetes.io/name: actiongate
  ports:
  - {name: webhook, port: 443, targetPort: webhook}
