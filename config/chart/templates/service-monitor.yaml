{{- if .Values.serviceMonitor.enabled -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: actiongate
  namespace: {{ quote .Release.Namespace }}
  labels: {{ merge (include "actiongate.labels" . | fromYaml) .Values.serviceMonitor.labels | toJson }}
spec:
  jobLabel: app.kubernetes.io/part-of
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-metrics
  endpoints:
  - port: metrics
{{- if (.Values.gateway).enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: actiongate-gateway
  namespace: {{ quote .Release.Namespace }}
  labels: {{ merge (include "actiongate.labels" . | fromYaml) .Values.serviceMonitor.labels | toJson }}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-gateway
  endpoints:
  - port: metrics
{{- end }}
{{- end }}
