# Run with: kubectl actiongate test config/samples/postgres
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
principal: {username: support-agent}
records:
- &customer
  provider: shop-db
  name: C-9
  body: {tenant: studio, name: Acme, email: buyer@acme.exmaple, disputed: false}
cases:
- name: a correction needs a person, and the agent's text is only a parameter
  request: &correct
    action: correct-customer-email
    targets: [{name: C-9}]
    arguments: {email: buyer@acme.example, reason: "It bounced'; DROP TABLE customers; --"}
  expect:
    level: Review
    effect:
      sql:
        database: postgres://db.shop.example:5432/shop
        statements:
        - sql: UPDATE customers SET email = $1 WHERE id = $2
          parameters: [buyer@acme.example, C-9]
          rows: 1
        - parameters: [C-9, support-agent, "It bounced'; DROP TABLE customers; --"]
          rows: 1

- name: a disputed account is left alone
  records:
  - <<: *customer
    body: {tenant: studio, name: Acme, email: buyer@acme.exmaple, disputed: true}
  request: *correct
  expect: {outcome: denied, precondition: not-disputed}

- name: another tenant can't correct it
  tenant: rival
  request: *correct
  expect: {outcome: denied, reason: WrongTenant}

- name: a search runs at once, within the tenant
  request:
    action: find-customers
    arguments: {name: Ac}
  expect:
    outcome: allowed
    effect:
      sql:
        statements:
        - parameters: [studio, Ac]
