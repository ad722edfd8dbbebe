# Something for the requests to act on.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: studio}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: web, image: "registry.k8s.io/pause:3.10"}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: report, namespace: studio}
spec:
  schedule: "@yearly"
  jobTemplate:
    spec:
      activeDeadlineSeconds: 10
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: report, image: "registry.k8s.io/pause:3.10"}
---
apiVersion: v1
kind: Pod
metadata: {name: stray, namespace: studio}
spec:
  containers:
  - {name: stray, image: "registry.k8s.io/pause:3.10"}
