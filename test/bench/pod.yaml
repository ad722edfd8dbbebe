# A Pod of an ordinary service with a sidecar, as a Deployment, an injector and the kubelet leave it.
apiVersion: v1
kind: Pod
metadata:
  name: web-7d9c8b6f5d-00000
  namespace: bench
  labels:
    app.kubernetes.io/name: web
    app.kubernetes.io/instance: web-production
    app.kubernetes.io/version: 4.12.0
    app.kubernetes.io/component: frontend
    app.kubernetes.io/managed-by: Helm
    pod-template-hash: 7d9c8b6f5d
    team: storefront
  annotations:
    checksum/config: 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
    prometheus.io/scrape: "true"
    prometheus.io/port: "9090"
    sidecar.example/status: '{"initContainers":["init"],"containers":["proxy"],"volumes":["config","scratch","token"]}'
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web-7d9c8b6f5d, uid: 3f1c2a9e-5b7d-4e21-9c55-0a8d6e4b7f10, controller: true}
spec:
  nodeName: node-17
  serviceAccountName: default
  securityContext: {runAsNonRoot: true, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: topology.kubernetes.io/zone
    whenUnsatisfiable: ScheduleAnyway
    labelSelector: {matchLabels: {app.kubernetes.io/name: web}}
  initContainers:
  - &base
    name: init
    image: registry.example/storefront/migrate:4.12.0
    env:
    - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    - {name: POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
    - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
    - {name: DATABASE_PASSWORD, valueFrom: {secretKeyRef: {name: web, key: database-password}}}
    - {name: DATABASE_URL, value: "postgres://web@database.storefront.svc:5432/web?sslmode=require"}
    - {name: CACHE_URL, value: "redis://cache.storefront.svc:6379/0"}
    - {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: "http://collector.monitoring.svc:4317"}
    - {name: OTEL_SERVICE_NAME, value: web}
    - {name: LOG_LEVEL, value: info}
    - {name: LOG_FORMAT, value: json}
    resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {memory: 512Mi}}
    securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
    volumeMounts:
    - {name: config, mountPath: /etc/web, readOnly: true}
    - {name: scratch, mountPath: /tmp}
    - {name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
  containers:
  - <<: *base
    name: web
    image: registry.example/storefront/web:4.12.0
    ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
    livenessProbe: {httpGet: {path: /healthz, port: http}}
    readinessProbe: {httpGet: {path: /readyz, port: http}}
  - <<: *base
    name: proxy
    image: registry.example/mesh/proxy:1.24.2
    args: [proxy, sidecar, --domain=storefront.svc.cluster.local, --log-level=warning]
    ports: [{name: proxy-metrics, containerPort: 15090}]
    readinessProbe: {httpGet: {path: /healthz/ready, port: 15021}}
  volumes:
  - {name: config, configMap: {name: web}}
  - {name: scratch, emptyDir: {}}
  - name: token
    projected:
      sources:
      - serviceAccountToken: {path: token, expirationSeconds: 3607}
      - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
status:
  phase: Running
  qosClass: Burstable
  hostIP: 192.0.2.17
  podIP: 198.51.100.23
  startTime: &started "2026-01-05T09:00:00Z"
  conditions:
  - {type: PodReadyToStartContainers, status: "True", lastTransitionTime: *started}
  - {type: Initialized, status: "True", lastTransitionTime: *started}
  - {type: Ready, status: "True", lastTransitionTime: *started}
  - {type: ContainersReady, status: "True", lastTransitionTime: *started}
  - {type: PodScheduled, status: "True", lastTransitionTime: *started}
  containerStatuses:
  - &running
    name: web
    ready: true
    started: true
    restartCount: 0
    state: {running: {startedAt: *started}}
    image: registry.example/storefront/web:4.12.0
    imageID: registry.example/storefront/web@sha256:2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae
    containerID: containerd://fcde2b2edba56bf408601fb721fe9b5c338d10ee429ea04fae5511b68fbf8fb9
  - <<: *running
    name: proxy
