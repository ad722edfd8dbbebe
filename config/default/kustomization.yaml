apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
labels:
- pairs:
    app.kubernetes.io/part-of: actiongate
resources:
- ../crd
- ../rbac
- ../manager
- ../webhook
