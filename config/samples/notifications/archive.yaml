# Sends every audit record to an archive, and keeps retention from removing one that the archive lacks.
apiVersion: actiongate.dev/v1alpha1
kind: NotificationChannel
metadata:
  name: archive
spec:
  durable: true
  events: [RequestEnded]
  webhook:
    urlFrom: {secretName: archive, key: url}
    signingKeyFrom: {secretName: archive, key: signingKey}
