# Refunds through Stripe: one account for each tenant, and small refunds automatic up to a daily total.
#   kubectl -n actiongate-system create secret generic stripe-studio --from-file=key=stripe-key.txt
#   kubectl -n actiongate-system label secret stripe-studio actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: stripe-studio   # one like it for each tenant
spec:
  namespaceSelector:
    matchLabels: {kubernetes.io/metadata.name: studio}
  http:
    url: https://api.stripe.com
    headers: {Stripe-Version: 2026-08-26.dahlia}
    auth:
      bearer: {secretName: stripe-studio, key: key}
    timeout: 80s
    idempotency: {header: Idempotency-Key, retention: 24h}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: refund-charge
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Refund part or all of a Stripe charge.
  impact: Destructive
  arguments:
    type: object
    required: [amountCents]
    properties:
      amountCents: {type: integer, minimum: 1, description: How much to refund.}
      reason: {type: string, enum: [requested_by_customer, duplicate], default: requested_by_customer}
  targets:
  - role: charge
    description: The ID of the charge, such as ch_3MmlLr.
    http: {provider: "stripe-${tenant.name}", kind: Charge, path: "/v1/charges/${target.name}"}
    # Any other refund of the charge voids an open approval.
    version: string(target.body.amount_refunded)
  preconditions:
  - name: in-dollars   # the limits below are in US cents
    require: targets.charge.body.currency == 'usd'
    message: The charge is in ${targets.charge.body.currency}.
    remedy: Ask the finance team to refund it.
  - name: within-the-charge
    require: args.amountCents <= targets.charge.body.amount - targets.charge.body.amount_refunded
    outcome: conflict
    message: Only ${money(targets.charge.body.amount - targets.charge.body.amount_refunded, 'USD')} is left to refund.
    remedy: Ask for no more than that.
  authority:
    level: Review
    rules:
    - {name: small-refund, when: args.amountCents <= 5000, level: Autonomous}
  # Under 24h, so that nothing is sent once Stripe may have forgotten the key.
  expiresAfter: 12h
  summary: Refund ${money(args.amountCents, 'USD')} of the ${money(targets.charge.body.amount, 'USD')} of ${targets.charge.name}
  effect:
    http:
      provider: stripe-${tenant.name}
      path: /v1/refunds
      form:
        charge: ${targets.charge.name}
        amount: ${args.amountCents}
        reason: ${args.reason}
        metadata:
          operation: ${operation.key}
      # Stripe answers 200 for a refund that failed, too. The receipt's status says whether the money is still on its way.
      appliedWhen: response.status == 200 && response.body.status in ['succeeded', 'pending', 'requires_action']
      rejectedWhen: response.status == 200 && response.body.status in ['failed', 'canceled']
      errorMessage: >-
        ${has(response.body.error) ? response.body.error.message : 'the refund has the status ' + response.body.status}
      receipt: {id: "${response.body.id}", status: "${response.body.status}"}
      # Stripe can't search refunds, so list the charge's and look for the key.
      lookup:
        path: /v1/refunds
        query: {charge: "${targets.charge.name}", limit: "100"}
        appliedWhen: >-
          response.status == 200 &&
          response.body.data.exists(r, r.?metadata.?operation.orValue('') == operation.key &&
          r.status in ['succeeded', 'pending', 'requires_action'])
        # A refund that failed moved no money. With a further page, not finding one proves nothing.
        absentWhen: >-
          response.status == 200 && !response.body.has_more &&
          response.body.data.all(r, r.?metadata.?operation.orValue('') != operation.key ||
          r.status in ['failed', 'canceled'])
        receipt:
          id: ${response.body.data.filter(r, r.?metadata.?operation.orValue('') == operation.key)[0].id}
          status: ${response.body.data.filter(r, r.?metadata.?operation.orValue('') == operation.key)[0].status}
    # Stripe may still complete a call that it answered with a 500.
    settleAfter: 1h
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata:
  name: refunds
spec:
  match:
    actions: [refund-charge]
  budgets:
  # Past 200 dollars in a day, even a small refund needs a person.
  - {name: daily-total, amount: args.amountCents, currency: USD, limit: 20000, window: 24h, level: Review}
