# Corrects a customer's row in PostgreSQL, exactly once. schema.sql has the tables and the role's rights.
#   kubectl -n actiongate-system create secret generic shop-db --from-literal=username=gate --from-file=password=password.txt
#   kubectl -n actiongate-system label secret shop-db actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: shop-db
spec:
  postgres:
    host: db.shop.example
    port: 5432
    database: shop
    auth: {secretName: shop-db}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: correct-customer-email
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Correct a customer's email address, and note why.
  impact: Write
  arguments:
    type: object
    required: [email, reason]
    properties:
      email: {type: string, maxLength: 254, description: The right address.}
      reason: {type: string, maxLength: 2000, description: How you know. It is kept with the customer.}
  targets:
  - role: customer
    # Read again, and locked, inside the transaction.
    sql:
      provider: shop-db
      kind: Customer
      query: SELECT tenant, name, email, disputed FROM customers WHERE id = $1
      parameters: ["${target.name}"]
    # A change to any of those columns voids an approval.
    version: target.body
    # The role reaches every tenant's rows, so each row must say whose it is.
    tenant: target.body.tenant
  preconditions:
  - name: not-disputed
    require: "!targets.customer.body.disputed"
    message: The account's ownership is disputed.
    remedy: Leave it to the support team.
  authority:
    level: Review
  summary: Change the email of ${targets.customer.body.name} from ${targets.customer.body.email} to ${args.email}
  effect:
    sql:
      provider: shop-db
      statements:
      - sql: UPDATE customers SET email = $1 WHERE id = $2
        parameters: ["${args.email}", "${targets.customer.name}"]
        rows: 1
      - sql: INSERT INTO customer_notes (customer, author, note) VALUES ($1, $2, $3) RETURNING id
        parameters: ["${targets.customer.name}", "${principal.username}", "${args.reason}"]
        rows: 1
      receipt: {note: "${response.rows[0].id}"}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: find-customers
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Find the tenant's customers by the start of their name.
  impact: Read   # so the transaction is read-only, and its rows are the result
  arguments:
    type: object
    required: [name]
    properties:
      name: {type: string, maxLength: 200}
  authority:
    level: Autonomous
  expiresAfter: 5m
  summary: Find customers named ${args.name}
  effect:
    sql:
      provider: shop-db
      statements:
      - sql: SELECT id, name, email FROM customers WHERE tenant = $1 AND starts_with(name, $2) ORDER BY id LIMIT 20
        parameters: ["${tenant.name}", "${args.name}"]
