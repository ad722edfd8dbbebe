apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: report-broken-link, namespace: studio}
spec:
  action: open-issue
  arguments:
    repository: website
    title: The pricing page links to a missing PDF
    body: The link under "Download the rate card" gives a 404.
