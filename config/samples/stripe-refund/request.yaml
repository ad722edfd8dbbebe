apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: refund-order-1042, namespace: studio}
spec:
  action: refund-charge
  targets:
  - name: ch_1042
  arguments: {amountCents: 100}
