apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: send-q-2041, namespace: studio}
spec:
  action: send-crm-quote
  targets:
  - name: Q-2041
  arguments:
    message: Here is the quote that we discussed.
