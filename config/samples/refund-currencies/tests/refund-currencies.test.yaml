# Run with: kubectl actiongate test config/samples/refund-currencies
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
records:
- {provider: stripe-studio, path: /v1/charges/ch_eur, body: {currency: eur, amount: 30000, amount_refunded: 0}}
- {provider: stripe-studio, path: /v1/charges/ch_jpy, body: {currency: jpy, amount: 30000, amount_refunded: 0}}
- {provider: stripe-studio, path: /v1/charges/ch_kwd, body: {currency: kwd, amount: 30000, amount_refunded: 0}}
cases:
- name: 7,000 yen are refunded at once
  request: &yen {action: refund-payment, targets: [{name: ch_jpy}], arguments: {amount: 7000, currency: jpy}}
  expect: {level: Autonomous, summary: "Refund 7,000 JPY of the 30,000 JPY of ch_jpy"}

- name: as many euro cents need a person
  request: {action: refund-payment, targets: [{name: ch_eur}], arguments: {amount: 7000, currency: eur}}
  expect: {level: Review, rules: [], summary: Refund 70.00 EUR of the 300.00 EUR of ch_eur}

- name: a dinar has a thousand fils
  request: &dinars {action: refund-payment, targets: [{name: ch_kwd}], arguments: {amount: 7000, currency: kwd}}
  expect: {level: Autonomous, summary: Refund 7.000 KWD of the 30.000 KWD of ch_kwd}

- name: an amount meant as euro cents is never sent as yen
  request: {action: refund-payment, targets: [{name: ch_jpy}], arguments: {amount: 100, currency: eur}}
  expect: {outcome: denied, precondition: same-currency}

- name: no more than is left can be refunded
  request: {action: refund-payment, targets: [{name: ch_jpy}], arguments: {amount: 30001, currency: jpy}}
  expect: {outcome: conflict, precondition: within-the-charge, message: "Only 30,000 JPY"}

- name: a day's euros leave the yen alone
  spent: [{budget: refund-limits/daily-eur, amount: 20000}]
  request: *yen
  expect: {level: Autonomous}

- name: past the day's euros, a small refund needs a person
  spent: [{budget: refund-limits/daily-eur, amount: 20000}]
  request: {action: refund-payment, targets: [{name: ch_eur}], arguments: {amount: 100, currency: eur}}
  expect: {level: Review, message: 200.00 EUR}

- name: so does one past the day's yen
  spent: [{budget: refund-limits/daily-jpy, amount: 30000}]
  request: *yen
  expect: {level: Review}

- name: and one past the day's dinars
  spent: [{budget: refund-limits/daily-kwd, amount: 60000}]
  request: *dinars
  expect: {level: Review}
