apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: correct-c-9, namespace: studio}
spec:
  action: correct-customer-email
  targets:
  - name: C-9
  arguments:
    email: buyer@acme.example
    reason: Mail to the old address bounced, and the buyer confirmed this one by phone.
