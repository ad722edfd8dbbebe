# A second, made-up tenant that fills the inbox. $OUTBOX is a demo provider of its own.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Secret
metadata:
  name: shop-backoffice
  namespace: actiongate-system
  labels: {actiongate.dev/credential: "true"}
stringData: {token: demo-only}
---
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata: {name: shop-backoffice}
spec:
  namespaceSelector:
    matchLabels: {kubernetes.io/metadata.name: shop}
  http:
    url: $OUTBOX
    auth:
      bearer: {secretName: shop-backoffice, key: token}
    timeout: 5s
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: shop-refund}
spec:
  description: Refund an order.
  impact: Destructive
  arguments:
    type: object
    required: [order, to, dollars, note]
    properties: {order: {type: string}, to: {type: string}, dollars: {type: integer}, note: {type: string}}
  authority:
    level: Autonomous
    rules:
    - {name: above-50, when: args.dollars > 50, level: Review, message: A refund above $50 needs a person.}
    - {name: above-5000, when: args.dollars > 5000, level: Forbidden, message: Agents may not refund more than $5000., remedy: Ask the finance team.}
  expiresAfter: 8h
  summary: Refund ${money(args.dollars * 100, 'USD')} of order ${args.order} to ${args.to}
  effect:
    # With no lookup, a lost reply waits for a person.
    http:
      provider: shop-backoffice
      path: /messages
      json: {to: "${args.to}", subject: "Refund of order ${args.order}", text: "${args.note}", amountCents: "${args.dollars * 100}"}
      receipt: {id: "${response.body.id}"}
    holdKey: ${args.order}
    settleAfter: 1m
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata: {name: shop-quote}
spec:
  description: Email a draft quote to the customer, and mark it as sent.
  impact: Write
  arguments:
    type: object
    required: [note]
    properties: {note: {type: string}}
  targets:
  - role: quote
    kubernetes: {apiVersion: demo.actiongate.dev/v1, kind: Quote}
  authority:
    level: Autonomous
    rules:
    - {name: above-500, when: targets.quote.spec.amountCents > 50000, level: Review, message: A quote above $500 needs a person.}
    - name: above-10000
      when: targets.quote.spec.amountCents > 1000000
      level: Quorum
      approvers: [{count: 1, groups: [finance]}]
      message: A quote above $10,000 needs two people, one of them from finance.
  summary: Send a quote for ${money(targets.quote.spec.amountCents, 'USD')} to ${targets.quote.spec.customer}
  effect:
    http:
      provider: shop-backoffice
      path: /messages
      json: {to: "${targets.quote.spec.customer}", text: "${args.note}", amountCents: "${targets.quote.spec.amountCents}"}
      receipt: {id: "${response.body.id}"}
    changes:
    - target: quote
      merge: {spec: {state: Sent}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: requesters, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-requester}
subjects: [{kind: ServiceAccount, name: assistant, namespace: shop}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: approvers, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-approver}
subjects:
- {kind: User, name: founder, apiGroup: rbac.authorization.k8s.io}
- {kind: Group, name: finance, apiGroup: rbac.authorization.k8s.io}
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata: {name: office-fitout, namespace: shop}
spec: {customer: purchasing@harbour.example, amountCents: 1840000, state: Draft}
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata: {name: standing-desks, namespace: shop}
spec: {customer: office@lindens.example, amountCents: 360000, state: Draft}
