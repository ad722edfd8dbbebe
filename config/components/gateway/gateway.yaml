# Generated from config/chart by `make generate`. Do not edit.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: actiongate-gateway
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-gateway
---
apiVersion: v1
kind: Service
metadata:
  name: actiongate-gateway
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  selector:
    app.kubernetes.io/name: actiongate-gateway
  ports:
  - {name: http, port: 80, targetPort: mcp}
---
# Apart from the Service above, so that exposing that one doesn't expose the metrics.
apiVersion: v1
kind: Service
metadata:
  name: actiongate-gateway-metrics
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate, app.kubernetes.io/name: actiongate-gateway}
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: actiongate-gateway
  ports:
  - {name: metrics, port: 8081, targetPort: metrics}
---
# The gateway keeps nothing between calls, so any replica can take any of them.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: actiongate-gateway
  namespace: "actiongate-system"
  labels: {app.kubernetes.io/part-of: actiongate}
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: actiongate-gateway
  template:
    metadata:
      labels:
        app.kubernetes.io/name: actiongate-gateway
    spec:
      serviceAccountName: actiongate-gateway
      # 5 s to leave the Service, and up to 30 s for the calls under way.
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      enableServiceLinks: false
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: actiongate-gateway
      containers:
      - name: gateway
        image: "actiongate:latest"
        imagePullPolicy: IfNotPresent
        terminationMessagePolicy: FallbackToLogsOnError
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities: {drop: [ALL]}
        args:
        - gateway
        - --listen=:8080
        - --metrics-bind-address=:8081
        - "--url=https://gateway.example.com"
        env:
        # Go's soft limit is 95% of the container's: a million bytes for each MiB. If the container has no limit,
        # Kubernetes gives the node's allocatable memory.
        - name: MEMORY_LIMIT_MIB
          valueFrom:
            resourceFieldRef: {resource: limits.memory, divisor: 1Mi}
        - name: GOMEMLIMIT
          value: $(MEMORY_LIMIT_MIB)000000
        ports:
        - {name: mcp, containerPort: 8080}
        - {name: metrics, containerPort: 8081}
        startupProbe:
          httpGet: {path: /healthz, port: mcp, scheme: HTTP}
          periodSeconds: 2
          failureThreshold: 60
        livenessProbe:
          httpGet: {path: /healthz, port: mcp, scheme: HTTP}
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: mcp, scheme: HTTP}
          periodSeconds: 5
          timeoutSeconds: 5
        lifecycle:
          preStop:
            sleep: {seconds: 5}
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 128Mi
