{{- if .Values.inbox.enabled -}}
# The inbox has no rights and no token: it calls the API server with each person's own ID token.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: actiongate-inbox
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  # Sessions are kept in memory.
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-inbox
  template:
    metadata:
      labels:
        app.kubernetes.io/name: actiongate-inbox
    spec:
      automountServiceAccountToken: false
      {{- include "actiongate.pod" . | nindent 6 }}
      containers:
      - name: inbox
        {{- include "actiongate.container" . | nindent 8 }}
        args:
        - inbox
        - {{ print "--url=" .Values.inbox.url | quote }}
        - {{ print "--oidc-issuer-url=" .Values.inbox.oidc.issuerURL | quote }}
        - {{ print "--oidc-client-id=" .Values.inbox.oidc.clientID | quote }}
        - --oidc-client-secret-file=/oidc/client-secret
        - --api-server=https://kubernetes.default.svc
        - --api-server-ca-file=/api-server/ca.crt
        - --listen=:8080
        {{- range .Values.inbox.args }}
        - {{ quote . }}
        {{- end }}
        ports:
        - {name: http, containerPort: 8080}
        livenessProbe:
          httpGet: {path: /healthz, port: http}
          initialDelaySeconds: 10
        readinessProbe:
          httpGet: {path: /healthz, port: http}
        resources: {{- toYaml .Values.inbox.resources | nindent 10 }}
        volumeMounts:
        - {name: oidc, mountPath: /oidc, readOnly: true}
        - {name: api-server, mountPath: /api-server, readOnly: true}
      volumes:
      - name: oidc
        secret: {secretName: {{ quote .Values.inbox.oidc.secretName }}}
      - name: api-server
        configMap: {name: kube-root-ca.crt}
---
apiVersion: v1
kind: Service
metadata:
  name: actiongate-inbox
  namespace: {{ quote .Release.Namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  selector:
    app.kubernetes.io/name: actiongate-inbox
  ports:
  - {name: http, port: 80, targetPort: http}
{{- end }}
