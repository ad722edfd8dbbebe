apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: who-is-the-buyer, namespace: studio}
spec:
  action: look-up-customer
  arguments: {email: buyer@acme.example}
