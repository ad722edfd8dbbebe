# Run with: kubectl actiongate test config/samples/crm-quote
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
records:
- &quote
  provider: crm
  path: /quotes/Q-2041
  headers: {ETag: '"7"'}
  body: {account: studio, contact: C-9, stage: draft, totalCents: 600000}
- &contact
  provider: crm
  path: /contacts/C-9
  body: {account: studio, email: buyer@acme.example, optedOut: false}
cases:
- name: a draft needs a person, and is sent only at the version that they saw
  request: &send
    action: send-crm-quote
    targets: [{name: Q-2041}]
    arguments: {message: Here is the quote.}
  expect:
    level: Review
    effect:
      http:
        url: https://crm.example/api/quotes/Q-2041/deliveries
        headers: {If-Match: '"7"'}
        json: {to: buyer@acme.example, note: Here is the quote.}
      changes:
      - http: {method: PUT, url: "https://crm.example/api/quotes/Q-2041/stage", json: {stage: sent}}

- name: a quote is not sent twice
  records:
  - <<: *quote
    body: {account: studio, contact: C-9, stage: sent, totalCents: 600000}
  request: *send
  expect: {outcome: conflict, precondition: quote-is-draft}

- name: a contact who opted out gets no email
  records:
  - <<: *contact
    body: {account: studio, email: buyer@acme.example, optedOut: true}
  request: *send
  expect: {outcome: denied, precondition: contact-accepts-email}

- name: another tenant can't send it
  tenant: rival
  request: *send
  expect: {outcome: denied, reason: WrongTenant}

- name: the request waits while the CRM is down
  records:
  - {provider: crm, path: /quotes/Q-2041, status: 503}
  request: *send
  expect: {outcome: pending, reason: ReadFailed}
