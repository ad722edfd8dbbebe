{{- if .Values.certManager.enabled -}}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: actiongate-webhook
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  secretName: actiongate-webhook-tls
  dnsNames: [actiongate-webhook.{{ .Release.Namespace }}.svc]
  issuerRef: {{ .Values.certManager.issuerRef | default (dict "name" "actiongate-ca") | toJson }}
{{- if not .Values.certManager.issuerRef }}
---
# A long-lived authority, so that renewing the certificate above leaves the webhooks' caBundle alone.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: actiongate-ca
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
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
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  ca: {secretName: actiongate-ca}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: actiongate-self-signed
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  selfSigned: {}
{{- end }}
{{- end }}
