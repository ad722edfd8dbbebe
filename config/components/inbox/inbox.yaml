# Generated from config/chart by `make generate`. Do not edit.
---
apiVersion: v1
kind: Service
metadata:
  name: actiongate-inbox
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  selector:
    app.kubernetes.io/name: actiongate-inbox
  ports:
  - {name: http, port: 80, targetPort: http}
---
# The inbox has no rights and no token: it calls the API server with each person's own ID token.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: actiongate-inbox
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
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
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      enableServiceLinks: false
      containers:
      - name: inbox
        image: "actiongate:latest"
        imagePullPolicy: IfNotPresent
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        args:
        - inbox
        - "--url=https://inbox.example.com"
        - "--oidc-issuer-url=https://login.example.com"
        - "--oidc-client-id=actiongate"
        - --oidc-client-secret-file=/oidc/client-secret
        - --api-server=https://kubernetes.default.svc
        - --api-server-ca-file=/api-server/ca.crt
        - --listen=:8080
        ports:
        - {name: http, containerPort: 8080}
        livenessProbe:
          httpGet: {path: /healthz, port: http}
          initialDelaySeconds: 10
        readinessProbe:
          httpGet: {path: /healthz, port: http}
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 50m
            memory: 64Mi
        volumeMounts:
        - {name: oidc, mountPath: /oidc, readOnly: true}
        - {name: api-server, mountPath: /api-server, readOnly: true}
      volumes:
      - name: oidc
        secret: {secretName: "actiongate-inbox"}
      - name: api-server
        configMap: {name: kube-root-ca.crt}
