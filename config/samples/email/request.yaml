apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: kickoff-notes, namespace: studio}
spec:
  action: send-email
  arguments:
    to: [buyer@acme.example, legal@acme.example]
    cc: [founder@studio.example]
    subject: Notes from the kickoff
    body: We agreed on scope & budget. The first draft is due in <2 weeks.
