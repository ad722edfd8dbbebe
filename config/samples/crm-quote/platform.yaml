# A quote that lives in an outside CRM, which all tenants share. The CRM's API is made up: adapt the paths.
#   kubectl -n actiongate-system create secret generic crm --from-literal=clientID=gate --from-file=clientSecret=secret.txt
#   kubectl -n actiongate-system label secret crm actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: crm
spec:
  http:
    url: https://crm.example/api
    auth:
      oauth2: {tokenURL: https://crm.example/oauth/token, secretName: crm, scopes: [quotes]}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: send-crm-quote
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Have the CRM send a draft quote to its contact.
  impact: Write
  arguments:
    type: object
    required: [message]
    properties:
      message: {type: string, maxLength: 20000, description: The covering note.}
  targets:
  - role: quote
    # Read again every 30s while a review is open, and once more just before sending.
    http: {provider: crm, kind: Quote, path: "/quotes/${target.name}", pollInterval: 30s}
    # A proxy may mark the ETag as weak, and this CRM's If-Match takes only a strong one.
    version: target.headers.etag.replace('W/"', '"')
    # The credential reaches every tenant's records, so each record must say whose it is.
    tenant: target.body.account
  facts:
  - role: contact
    http: {provider: crm, kind: Contact, path: "/contacts/${target.name}", pollInterval: 30s}
    name: ${targets.quote.body.contact}
    tenant: target.body.account
  preconditions:
  - name: quote-is-draft
    require: targets.quote.body.stage == 'draft'
    outcome: conflict
    message: The quote is already ${targets.quote.body.stage}.
    remedy: Create a new draft.
  - name: contact-accepts-email
    require: "!facts.contact.body.optedOut"
    message: The contact opted out of email.
    remedy: Ask the account owner to use another channel.
  authority:
    level: Review
  summary: Send ${targets.quote.name} (${money(targets.quote.body.totalCents, 'USD')}) to ${facts.contact.body.email}
  effect:
    http:
      provider: crm
      path: /quotes/${targets.quote.name}/deliveries
      # The CRM itself then refuses a quote that was edited after the gate's last check.
      headers: {If-Match: "${targets.quote.version}"}
      json:
        reference: ${operation.key}
        to: ${facts.contact.body.email}
        note: ${args.message}
      receipt: {id: "${response.body.id}"}
    changes:
    # This call may be repeated, so it sets a value and has no If-Match that its own first try would break.
    - target: quote
      http:
        method: PUT
        path: /quotes/${target.name}/stage
        json: {stage: sent}
