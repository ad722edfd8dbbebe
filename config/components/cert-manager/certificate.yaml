# Generated from config/chart by `make generate`. Do not edit.
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: actiongate-webhook
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  secretName: actiongate-webhook-tls
  dnsNames: [actiongate-webhook.actiongate-system.svc]
  issuerRef: {"name":"actiongate-ca"}
---
# A long-lived authority, so that renewing the certificate above leaves the webhooks' caBundle alone.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: actiongate-ca
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  isCA: true
  commonName: actiongate-ca
  duration: 87600h
  secretName: actiongate-ca
  issuerRef: {name: actiongate-self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: actiongate-ca
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  ca: {secretName: actiongate-ca}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: actiongate-self-signed
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  selfSigned: {}
