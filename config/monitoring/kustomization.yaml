# For the Prometheus Operator, and a Grafana that loads ConfigMaps labelled grafana_dashboard. See docs/monitoring.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: actiongate-system
resources:
- servicemonitor.yaml
- alerts.yaml
configMapGenerator:
- name: actiongate-dashboard
  files: [actiongate.json=dashboard.json]
  options:
    disableNameSuffixHash: true
    labels: {grafana_dashboard: "1"}
