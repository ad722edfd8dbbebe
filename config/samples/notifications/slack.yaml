# Tells a Slack channel what needs a person in the tenant "studio". The Secret is in docs/notifications.md.
apiVersion: actiongate.dev/v1alpha1
kind: NotificationChannel
metadata:
  name: studio-slack
spec:
  namespaceSelector:
    matchLabels: {kubernetes.io/metadata.name: studio}
  slack:
    urlFrom: {secretName: studio-slack, key: url}
