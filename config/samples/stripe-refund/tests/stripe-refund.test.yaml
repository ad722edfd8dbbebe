# Run with: kubectl actiongate test config/samples/stripe-refund
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
records:
- &charge
  provider: stripe-studio
  path: /v1/charges/ch_1042
  body: {currency: usd, amount: 30000, amount_refunded: 0}
cases:
- name: 50 dollars are refunded at once
  request: &refund
    action: refund-charge
    targets: [{name: ch_1042}]
    arguments: {amountCents: 5000}
  expect:
    level: Autonomous
    effect:
      http:
        url: https://api.stripe.com/v1/refunds
        form: {charge: ch_1042, amount: "5000", reason: requested_by_customer}

- name: a cent more needs a person
  request:
    <<: *refund
    arguments: {amountCents: 5001}
  expect: {level: Review, rules: []}

- name: past the daily total, a small refund needs a person too
  spent: [{budget: refunds/daily-total, amount: 15001}]
  request: *refund
  expect: {level: Review, rules: [refund-charge/small-refund, refunds/daily-total]}

- name: no more than is left can be refunded
  records:
  - <<: *charge
    body: {currency: usd, amount: 30000, amount_refunded: 26000}
  request: *refund
  expect: {outcome: conflict, precondition: within-the-charge, message: Only 40.00 USD}

- name: other currencies go to the finance team
  records:
  - <<: *charge
    body: {currency: eur, amount: 30000, amount_refunded: 0}
  request: *refund
  expect: {outcome: denied, precondition: in-dollars}
