apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: new-prices, namespace: studio}
spec:
  action: announce
  arguments:
    text: Our new price list is out.
