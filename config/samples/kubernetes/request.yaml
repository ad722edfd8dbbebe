apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: scale-web, namespace: studio}
spec:
  action: scale-deployment
  targets:
  - name: web
  arguments: {replicas: 4}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: restart-web, namespace: studio}
spec:
  action: restart-deployment
  targets:
  - name: web
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: suspend-reports, namespace: studio}
spec:
  action: suspend-cronjobs
  targets:   # up to 100
  - name: report
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: delete-stray, namespace: studio}
spec:
  action: delete-pod
  targets:
  - name: stray
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: rebuild-products, namespace: studio}
spec:
  action: rebuild-index
  arguments: {index: products}
