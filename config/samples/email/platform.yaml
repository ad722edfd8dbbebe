# Mail to several people, as text and HTML. Mail within the company needs no review.
#   kubectl -n actiongate-system create secret generic mail-relay --from-literal=username=gate --from-file=password=password.txt
#   kubectl -n actiongate-system label secret mail-relay actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: mail-relay
spec:
  smtp:
    host: smtp.studio.example   # port 587, and STARTTLS is mandatory
    auth: {secretName: mail-relay}
    # For Exchange Online, in place of auth, with clientID and clientSecret in the Secret:
    # oauth2:
    #   username: hello@studio.example
    #   tokenURL: https://login.microsoftonline.com/YOUR-TENANT-ID/oauth2/v2.0/token
    #   scopes: [https://outlook.office365.com/.default]
    #   secretName: mail-relay
    # A relay that is slow to answer the final dot would otherwise leave the outcome unknown.
    timeout: 2m
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: send-email
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Send an email from the studio's address.
  impact: Write
  arguments:
    type: object
    required: [to, subject, body]
    properties:
      # Bare addresses only, so that the rule below sees the real domain.
      to:
        type: array
        minItems: 1
        maxItems: 20
        items: {type: string, maxLength: 254, pattern: '^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$'}
      cc:
        type: array
        default: []
        maxItems: 20
        items: {type: string, maxLength: 254, pattern: '^[A-Za-z0-9._+-]+@[A-Za-z0-9.-]+$'}
      subject: {type: string, maxLength: 200}
      body: {type: string, maxLength: 20000, description: Plain text.}
  authority:
    level: Review
    rules:
    - name: colleagues-only
      when: (args.to + args.cc).all(address, address.endsWith('@studio.example'))
      level: Autonomous
  summary: 'Email ${(args.to + args.cc).join(", ")}: ${args.subject}'
  effect:
    # SMTP has no lookup and no idempotency key: if the relay's last reply is lost, a person resolves it.
    smtp:
      provider: mail-relay
      from: Studio <hello@studio.example>
      replyTo: support@studio.example
      to: ${args.to}
      cc: ${args.cc}
      bcc: [archive@studio.example]
      subject: ${args.subject}
      text: ${args.body}
      html: '<p style="white-space: pre-wrap">${args.body}</p>'   # the value is escaped
