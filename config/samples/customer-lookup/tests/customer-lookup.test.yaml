# Run with: kubectl actiongate test config/samples/customer-lookup
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
principal: {username: support-agent}
cases:
- name: a lookup runs at once, within the tenant's account
  request: &lookup
    action: look-up-customer
    arguments: {email: buyer@acme.example}
  expect:
    outcome: allowed
    effect:
      http: {method: GET, url: "https://directory.example/v2/accounts/studio/customers?email=buyer%40acme.example"}

- name: the 100th lookup in an hour runs
  spent: [{budget: customer-lookups/hourly-count, amount: 99}]
  request: *lookup
  expect: {outcome: allowed}

- name: the 101st is denied
  spent: [{budget: customer-lookups/hourly-count, per: support-agent, amount: 100}]
  request: *lookup
  expect: {outcome: denied, reason: BudgetExceeded}

- name: another agent's lookups don't count
  spent: [{budget: customer-lookups/hourly-count, per: sales-agent, amount: 100}]
  request: *lookup
  expect: {outcome: allowed}
