# A read: the agent gets the answer in status.result, and never the API key. The API is made up: adapt the paths.
#   kubectl -n actiongate-system create secret generic directory --from-file=key=api-key.txt
#   kubectl -n actiongate-system label secret directory actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: directory
spec:
  http:
    url: https://directory.example/v2
    auth:
      header: {name: X-API-Key, secretName: directory, key: key}
    timeout: 10s
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: look-up-customer
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Find the tenant's customers who have an email address.
  impact: Read   # so the call is a GET, and is simply retried
  arguments:
    type: object
    required: [email]
    properties:
      email: {type: string, maxLength: 254}
  authority:
    level: Autonomous
  expiresAfter: 5m
  summary: Look up ${args.email}
  effect:
    http:
      provider: directory
      path: /accounts/${tenant.name}/customers
      query: {email: "${args.email}"}
      # Only these fields reach the agent.
      result:
        customers: '${response.body.items.map(c, {"id": c.id, "name": c.name, "plan": c.plan})}'
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata:
  name: customer-lookups
spec:
  match:
    actions: [look-up-customer]
  budgets:
  # Enough for support work, and too few to copy the directory.
  - {name: hourly-count, limit: 100, window: 1h, per: principal.username, level: Forbidden}
