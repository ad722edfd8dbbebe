apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: import-finished, namespace: studio}
spec:
  action: post-to-slack
  arguments:
    channel: agent-log
    text: The nightly import finished.
