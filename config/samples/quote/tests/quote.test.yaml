# Run with: kubectl actiongate test config/samples/quote
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
cases:
- name: a quote of 6,000 needs one person
  request: &send
    action: send-quote
    targets: [{name: quote-17}]
    arguments: {message: Here is the quote.}
  expect:
    level: Review
    approvals: 1
    summary: Send quote-17 (6,000.00 USD) to buyer@acme.example
    effect:
      http:
        method: POST
        json: {to: buyer@acme.example, subject: Your quote, text: Here is the quote., amountCents: 600000}
      changes:
      - {kind: Quote, name: quote-17, body: {spec: {state: Sent}}}

- name: a quote of 500 is sent at once
  objects:
  - {kind: Quote, metadata: {name: quote-17}, spec: {amountCents: 50000}}
  request: *send
  expect: {outcome: allowed, level: Autonomous, rules: [send-quote/small-quote]}

- name: a quote above 10,000 needs two people, one from finance
  objects:
  - {kind: Quote, metadata: {name: quote-17}, spec: {amountCents: 1000001}}
  request: *send
  expect:
    level: Quorum
    approvals: 2
    approvers: [{count: 1, groups: [finance]}]

- name: a quote is not sent twice
  objects:
  - {kind: Quote, metadata: {name: quote-17}, spec: {state: Sent}}
  request: *send
  expect: {outcome: conflict, precondition: quote-is-draft, message: already Sent}

- name: a customer who opted out gets no email
  objects:
  - {kind: Customer, metadata: {name: acme}, spec: {emailOptOut: true}}
  request: *send
  expect: {outcome: denied, precondition: customer-accepts-email}

- name: a quote with no customer is not sent
  without: [Customer/acme]
  request: *send
  expect: {reason: FactMissing}

- name: the agent can't choose the recipient
  request:
    <<: *send
    arguments: {message: Here is the quote., to: someone@else.example}
  expect: {outcome: denied, reason: InvalidArguments, message: arguments.to is not declared}
