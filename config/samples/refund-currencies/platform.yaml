# Refunds through Stripe in several currencies. Each has its own threshold and daily total, since a number of minor
# units means nothing without its currency. The Provider and the call are those of the sample stripe-refund.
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
  name: refund-payment
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Refund part or all of a Stripe charge, in the charge's currency.
  impact: Destructive
  arguments:
    type: object
    required: [amount, currency]
    properties:
      amount:
        type: integer
        minimum: 1
        description: In minor units. 1000 is 10 EUR, 1000 JPY or 1 KWD. For KWD, Stripe takes only multiples of 10.
      # To add one, give it a threshold and a budget too. For ISK, MGA or UGX, give money() Stripe's decimals.
      currency: {type: string, enum: [eur, jpy, kwd], description: That of the charge.}
  targets:
  - role: charge
    description: The ID of the charge, such as ch_3MmlLr.
    http: {provider: "stripe-${tenant.name}", kind: Charge, path: "/v1/charges/${target.name}"}
    version: string(target.body.amount_refunded)
  preconditions:
  - name: same-currency   # Stripe reads the amount in the charge's currency, whichever the agent meant
    require: targets.charge.body.currency == args.currency
    message: The charge is in ${targets.charge.body.currency}.
    remedy: Give the amount in that currency, or ask the finance team.
  - name: within-the-charge
    require: args.amount <= targets.charge.body.amount - targets.charge.body.amount_refunded
    outcome: conflict
    message: Only ${money(targets.charge.body.amount - targets.charge.body.amount_refunded, args.currency)} is left to refund.
    remedy: Ask for no more than that.
  authority:
    level: Review
    rules:
    - {name: small-in-eur, when: args.currency == 'eur' && args.amount <= 5000, level: Autonomous}    # 50 EUR
    - {name: small-in-jpy, when: args.currency == 'jpy' && args.amount <= 8000, level: Autonomous}    # 8,000 JPY
    - {name: small-in-kwd, when: args.currency == 'kwd' && args.amount <= 15000, level: Autonomous}   # 15 KWD
  # Under 24h, so that nothing is sent once Stripe may have forgotten the key.
  expiresAfter: 12h
  summary: >-
    Refund ${money(args.amount, args.currency)} of the ${money(targets.charge.body.amount, args.currency)}
    of ${targets.charge.name}
  effect:
    http:
      provider: stripe-${tenant.name}
      path: /v1/refunds
      form:
        charge: ${targets.charge.name}
        amount: ${args.amount}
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
  name: refund-limits
spec:
  match:
    actions: [refund-payment]
  # What may be refunded in a day with nobody looking. A refund that a person approves takes nothing from these.
  budgets:
  - name: daily-eur
    amount: "args.currency == 'eur' ? args.amount : 0"
    currency: EUR
    limit: 20000
    window: 24h
    counts: Unreviewed
    level: Review
  - name: daily-jpy
    amount: "args.currency == 'jpy' ? args.amount : 0"
    currency: JPY
    limit: 30000
    window: 24h
    counts: Unreviewed
    level: Review
  - name: daily-kwd
    amount: "args.currency == 'kwd' ? args.amount : 0"
    currency: KWD
    limit: 60000
    window: 24h
    counts: Unreviewed
    level: Review
