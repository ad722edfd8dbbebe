{{- if .Values.inbox.enabled -}}
{{- $archive := .Values.inbox.archive.secretName -}}
{{- if and $archive (eq $archive .Values.archive.secretName) -}}
{{- fail "inbox.archive.secretName names the operator's Secret; give the inbox one with a read-only role" -}}
{{- end -}}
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
        {{- if $archive }}
        - --archive-url=$(ARCHIVE_URL)
        {{- end }}
        {{- range .Values.inbox.args }}
        - {{ quote . }}
        {{- end }}
        {{- with $archive }}
        env:
        - name: ARCHIVE_URL
          valueFrom:
            secretKeyRef: {name: {{ quote . }}, key: url}
        - name: PGPASSWORD
          valueFrom:
            secretKeyRef: {name: {{ quote . }}, key: password}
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
        {{- if $archive }}
        - {name: archive, mountPath: /archive, readOnly: true}
        {{- end }}
      volumes:
      - name: oidc
        secret: {secretName: {{ quote .Values.inbox.oidc.secretName }}}
      - name: api-server
        configMap: {name: kube-root-ca.crt}
      {{- with $archive }}
      - name: archive
        secret: {secretName: {{ quote . }}, optional: true, items: [{key: ca.crt, path: ca.crt}]}
      {{- end }}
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
