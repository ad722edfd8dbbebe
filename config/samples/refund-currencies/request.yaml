apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: refund-order-2077, namespace: studio}
spec:
  action: refund-payment
  targets:
  - name: ch_2077
  arguments: {amount: 7000, currency: jpy}
