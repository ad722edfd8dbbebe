apiVersion: apps/v1
kind: Deployment
metadata:
  name: actiongate
  namespace: actiongate-system
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: actiongate
    spec:
      serviceAccountName: actiongate
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
      - name: operator
        image: actiongate:latest
        args:
        - --cert-dir=/certs
        ports:
        - {name: webhook, containerPort: 9443}
        - {name: metrics, containerPort: 8080}
        - {name: health, containerPort: 8081}
        livenessProbe:
          httpGet: {path: /healthz, port: health}
        readinessProbe:
          httpGet: {path: /readyz, port: health}
        resources:
          requests: {cpu: 100m, memory: 128Mi}
          limits: {memory: 512Mi}
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        volumeMounts:
        - {name: certs, mountPath: /certs}
      volumes:
      - name: certs
        emptyDir: {medium: Memory, sizeLimit: 1Mi}
