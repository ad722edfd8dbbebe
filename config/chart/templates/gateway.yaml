{{- if (.Values.gateway).enabled -}}
{{- $gateway := .Values.gateway }}
{{- $selector := dict "app.kubernetes.io/name" "actiongate-gateway" }}
{{- $scheme := ternary "HTTPS" "HTTP" $gateway.tls.enabled -}}
# The gateway keeps nothing between calls, so any replica can take any of them.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: actiongate-gateway
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  replicas: {{ $gateway.replicas }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- toYaml $selector | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (dict) $selector ($gateway.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with $gateway.podAnnotations }}
      annotations: {{ toJson . }}
      {{- end }}
    spec:
      serviceAccountName: actiongate-gateway
      # 5 s to leave the Service, and up to 30 s for the calls under way.
      terminationGracePeriodSeconds: 45
      {{- include "actiongate.pod" . | nindent 6 }}
      {{- include "actiongate.spread" $selector | nindent 6 }}
      containers:
      - name: gateway
        {{- include "actiongate.container" . | nindent 8 }}
        args:
        - gateway
        - --listen=:8080
        - --metrics-bind-address=:8081
        - {{ print "--url=" $gateway.url | quote }}
        {{- with $gateway.oidc.issuerURL }}
        - {{ print "--oidc-issuer-url=" . | quote }}
        {{- end }}
        {{- if $gateway.oidc.caConfigMapName }}
        - --oidc-ca-file=/oidc/ca.crt
        {{- end }}
        {{- with $gateway.allowedOrigins }}
        - {{ print "--allowed-origins=" (join "," .) | quote }}
        {{- end }}
        {{- if $gateway.tls.enabled }}
        - --tls-cert-file=/tls/tls.crt
        - --tls-key-file=/tls/tls.key
        {{- end }}
        {{- range $gateway.args }}
        - {{ quote . }}
        {{- end }}
        env:
        {{- include "actiongate.env" $gateway.env | trim | nindent 8 }}
        ports:
        - {name: mcp, containerPort: 8080}
        - {name: metrics, containerPort: 8081}
        startupProbe:
          httpGet: {path: /healthz, port: mcp, scheme: {{ $scheme }}}
          periodSeconds: 2
          failureThreshold: 60
        livenessProbe:
          httpGet: {path: /healthz, port: mcp, scheme: {{ $scheme }}}
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: mcp, scheme: {{ $scheme }}}
          periodSeconds: 5
          timeoutSeconds: 5
        lifecycle:
          preStop:
            sleep: {seconds: 5}
        resources: {{- toYaml $gateway.resources | nindent 10 }}
      {{- if or $gateway.tls.enabled $gateway.oidc.caConfigMapName }}
        volumeMounts:
        {{- if $gateway.tls.enabled }}
        - {name: tls, mountPath: /tls, readOnly: true}
        {{- end }}
        {{- if $gateway.oidc.caConfigMapName }}
        - {name: oidc, mountPath: /oidc, readOnly: true}
        {{- end }}
      volumes:
      {{- if $gateway.tls.enabled }}
      # Only these two entries, so that a mistaken name can't hand it a credential.
      - name: tls
        secret:
          secretName: {{ quote $gateway.tls.secretName }}
          items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
      {{- end }}
      {{- with $gateway.oidc.caConfigMapName }}
      - name: oidc
        configMap:
          name: {{ quote . }}
          items: [{key: ca.crt, path: ca.crt}]
      {{- end }}
      {{- end }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: actiongate-gateway
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- toYaml $selector | nindent 6 }}
---
apiVersion: v1
kind: Service
metadata:
  name: actiongate-gateway
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  selector: {{- toYaml $selector | nindent 4 }}
  ports:
  - {name: {{ lower $scheme }}, port: {{ ternary 443 80 $gateway.tls.enabled }}, targetPort: mcp}
---
# Apart from the Service above, so that exposing that one doesn't expose the metrics.
apiVersion: v1
kind: Service
metadata:
  name: actiongate-gateway-metrics
  namespace: {{ quote .Release.Namespace }}
  labels: {app.kubernetes.io/part-of: actiongate, app.kubernetes.io/name: actiongate-gateway}
spec:
  clusterIP: None
  selector: {{- toYaml $selector | nindent 4 }}
  ports:
  - {name: metrics, port: 8081, targetPort: metrics}
{{- end }}
