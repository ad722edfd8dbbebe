# Written by `make stored-objects`. Never edit or regenerate it: every later version must carry it on.
# The key below was made for this file and protects nothing.
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T14:44:31Z"
  labels:
    kubernetes.io/metadata.name: t-8ws8m564
  name: t-8ws8m564
  uid: 469f71b3-101a-40fe-ab4a-49240b8088a9
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
data:
  current: Zjk3ODlhNGFiMTlk
  key-f9789a4ab19d: Ufc9EgUhuJqBCrKzzoOjSUMjyWn4e175+vxFuTrV8OU=
kind: Secret
metadata:
  creationTimestamp: "2026-12-25T14:44:30Z"
  name: actiongate-key
  namespace: actiongate-system
  uid: 2de89f29-0f17-471a-8bcf-c32349941437
type: Opaque
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  annotations:
    actiongate.dev/claim: DY6473NFFAHYIHGVSOSR44P5FN
    actiongate.dev/owner-v1: '{"namespace":"t-8ws8m564","name":"sending","revision":0,"origin":{"uid":"acf1ab8e-51a5-4e1c-9be8-21cabd3994f0","action":"send-quote-t-8ws8m564","principal":{"username":"system:serviceaccount:t-8ws8m564:sales-agent","uid":"5323417c-5178-45d0-8ad9-5d542882ee77"},"createdAt":"2026-12-25T14:44:40.384903Z","fingerprint":"sha256:1d2681ee4ddc34fcabb65124cefcd13ecfd446cb8231ab97d9dcdcbccb736681"},"effect":"sha256:98c0391b961031d2e197084dc43ea18d0d03b42004372da59f7a3614c6cb8958"}'
  creationTimestamp: "2026-12-25T14:44:40Z"
  labels:
    actiongate.dev/record: hold
  name: hold-81e7e85e97cb05d4d6bc0b57f27a174517f6c87d
  namespace: actiongate-system
  uid: 1824c0a7-ef22-4278-885a-f3d825904da8
spec:
  acquireTime: "2026-12-25T14:44:40.396597Z"
  holderIdentity: t-8ws8m564/sending
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  annotations:
    actiongate.dev/claim: IJ4QWK4B3DKWCIJ3RDMONQWS7O
    actiongate.dev/owner-v1: '{"namespace":"t-8ws8m564","name":"unknown","revision":0,"origin":{"uid":"189d773c-8491-4d78-acd3-3a53d4ea960a","action":"send-quote-t-8ws8m564","principal":{"username":"system:serviceaccount:t-8ws8m564:sales-agent","uid":"5323417c-5178-45d0-8ad9-5d542882ee77"},"createdAt":"2026-12-25T14:44:40.060894Z","fingerprint":"sha256:a59d79831f8194e6367ccb812b29ae981808f19b6e66d68dca847ea1d31dfcb3"},"effect":"sha256:646b33af4af8427be238014584191f334977c63915e7187d71a43c2fedcd0429"}'
  creationTimestamp: "2026-12-25T14:44:40Z"
  labels:
    actiongate.dev/record: hold
  name: hold-bd5cbaf514f3bedde10ac99b13843a54adcda35e
  namespace: actiongate-system
  uid: 065c9e51-bf90-400a-8efc-9062f4c7d548
spec:
  acquireTime: "2026-12-25T14:44:40.076338Z"
  holderIdentity: t-8ws8m564/unknown
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  annotations:
    actiongate.dev/claim: MPUWTQJQCAI2NLPM5DYORPXF2X
    actiongate.dev/owner-v1: '{"namespace":"t-8ws8m564","name":"partial","revision":0,"origin":{"uid":"fb7477cc-c5e2-4cdb-bcc7-018d8d075297","action":"send-quote-t-8ws8m564","principal":{"username":"system:serviceaccount:t-8ws8m564:sales-agent","uid":"5323417c-5178-45d0-8ad9-5d542882ee77"},"createdAt":"2026-12-25T14:44:37.291962Z","fingerprint":"sha256:b77de4fb44fe95ff226d37c90651287621dea16f8b5b2696e4ea444263e79335"},"effect":"sha256:483c4e0f53dc7709b98558f61e5bb0d11e2fcffa1579049a72b73d14cd0de78c"}'
  creationTimestamp: "2026-12-25T14:44:37Z"
  labels:
    actiongate.dev/record: hold
  name: hold-fdeec19295d1ad9c81261994f4f73ccd588cad5a
  namespace: actiongate-system
  uid: e410d087-caa0-4829-b31c-9965c6cb1f6e
spec:
  acquireTime: "2026-12-25T14:44:37.314986Z"
  holderIdentity: t-8ws8m564/partial
---
apiVersion: v1
data:
  v1.json: '[{"request":"denied","uid":"a777d9d2-fe22-4c9e-906b-87dceb44474d","requester":"system:serviceaccount:t-8ws8m564:sales-agent","action":"send-quote-t-8ws8m564","likeness":{"effect":"sha256:db6499783604e8e4e79b235c4da5e85bef619494aca3cbbc180743c7d83fdb92","arguments":"sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9"},"targets":["9d61ac2c3d7d1fc9"],"person":"founder-t-8ws8m564","comment":"Too
    much.","until":"2026-12-26T14:44:34.780609Z"}]'
kind: ConfigMap
metadata:
  annotations:
    actiongate.dev/obsolete-at: "2026-12-26T14:44:34.780609Z"
  creationTimestamp: "2026-12-25T14:44:34Z"
  labels:
    actiongate.dev/record: refusals
  name: refusals-t-8ws8m564
  namespace: actiongate-system
  uid: 46b3fa5b-6995-434d-be1f-51e33a84605e
---
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  creationTimestamp: "2026-12-25T14:44:32Z"
  generation: 1
  name: t-8ws8m564
  uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
spec:
  http:
    allowInsecure: true
    auth:
      bearer:
        key: token
        secretName: outbox
    timeout: 20s
    url: http://outbox.invalid
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:33Z"
    message: The gate sends to it.
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  endpoint: http://outbox.invalid
  observedGeneration: 1
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: brief-t-8ws8m564
  uid: 42754112-cdc5-4f81-b6e4-bcc542c91982
spec:
  arguments:
    properties:
      message:
        type: string
      subject:
        default: Your quote
        format: password
        type: string
    type: object
  authority:
    level: Review
    rules:
    - level: Autonomous
      name: small-quote
      when: targets.quote.spec.amountCents <= 50000
  description: Send a customer the current version of a draft quote.
  effect:
    changes:
    - merge:
        spec:
          state: Sent
      target: quote
    http:
      json:
        amountCents: ${targets.quote.spec.amountCents}
        reference: ${operation.key}
        subject: ${args.subject}
        text: ${args.message}
        to: ${facts.customer.spec.email}
      lookup:
        absentWhen: response.status == 200 && size(response.body.items) == 0
        appliedWhen: response.status == 200 && size(response.body.items) > 0
        path: /messages
        query:
          reference: ${operation.key}
        receipt:
          id: ${response.body.items[0].id}
      method: POST
      path: /messages
      provider: t-8ws8m564
      receipt:
        id: ${response.body.id}
    settleAfter: 1s
  expiresAfter: 3s
  facts:
  - kubernetes:
      apiVersion: demo.actiongate.dev/v1
      kind: Customer
    name: ${targets.quote.spec.customer}
    role: customer
  impact: Write
  preconditions:
  - message: The quote is already ${targets.quote.spec.state}.
    name: quote-is-draft
    outcome: conflict
    remedy: Create a new draft.
    require: targets.quote.spec.state == 'Draft'
  - message: The customer opted out of email.
    name: customer-accepts-email
    outcome: denied
    remedy: Ask the account owner to use another channel.
    require: '!facts.customer.spec.emailOptOut'
  summary: Send ${targets.quote.metadata.name} (${targets.quote.spec.amountCents}
    cents) to ${facts.customer.spec.email}
  targets:
  - kubernetes:
      apiVersion: demo.actiongate.dev/v1
      kind: Quote
    role: quote
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: The action can be requested.
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  observedGeneration: 1
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/substitute: disabled
  creationTimestamp: "2026-12-25T14:44:32Z"
  generation: 1
  name: send-quote-t-8ws8m564
  uid: 813fe5a1-1461-492b-a5ac-c0ad2dc3fba5
spec:
  arguments:
    properties:
      message:
        type: string
      subject:
        default: Your quote
        format: password
        type: string
    type: object
  authority:
    level: Review
    rules:
    - level: Autonomous
      name: small-quote
      when: targets.quote.spec.amountCents <= 50000
  description: Send a customer the current version of a draft quote.
  effect:
    changes:
    - merge:
        spec:
          state: Sent
      target: quote
    http:
      json:
        amountCents: ${targets.quote.spec.amountCents}
        reference: ${operation.key}
        subject: ${args.subject}
        text: ${args.message}
        to: ${facts.customer.spec.email}
      lookup:
        absentWhen: response.status == 200 && size(response.body.items) == 0
        appliedWhen: response.status == 200 && size(response.body.items) > 0
        path: /messages
        query:
          reference: ${operation.key}
        receipt:
          id: ${response.body.items[0].id}
      method: POST
      path: /messages
      provider: t-8ws8m564
      receipt:
        id: ${response.body.id}
    settleAfter: 1s
  expiresAfter: 99999h99999h99999h99999h
  facts:
  - kubernetes:
      apiVersion: demo.actiongate.dev/v1
      kind: Customer
    name: ${targets.quote.spec.customer}
    role: customer
  impact: Write
  preconditions:
  - message: The quote is already ${targets.quote.spec.state}.
    name: quote-is-draft
    outcome: conflict
    remedy: Create a new draft.
    require: targets.quote.spec.state == 'Draft'
  - message: The customer opted out of email.
    name: customer-accepts-email
    outcome: denied
    remedy: Ask the account owner to use another channel.
    require: '!facts.customer.spec.emailOptOut'
  summary: Send ${targets.quote.metadata.name} (${targets.quote.spec.amountCents}
    cents) to ${facts.customer.spec.email}
  targets:
  - kubernetes:
      apiVersion: demo.actiongate.dev/v1
      kind: Quote
    role: quote
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:33Z"
    message: The action can be requested.
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  observedGeneration: 1
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2026-12-25T14:44:31Z"
  name: gitops
  namespace: t-8ws8m564
  uid: ef7185fa-db21-4227-959e-e1f14b10cb7a
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2026-12-25T14:44:31Z"
  name: sales-agent
  namespace: t-8ws8m564
  uid: 5323417c-5178-45d0-8ad9-5d542882ee77
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  creationTimestamp: "2026-12-25T14:44:32Z"
  name: approver
  namespace: t-8ws8m564
  uid: bd47d75b-f0f8-4cf8-b628-076ee65d017b
rules:
- apiGroups:
  - actiongate.dev
  resources:
  - actiondefinitions
  verbs:
  - approve
  - resolve
- apiGroups:
  - actiongate.dev
  resources:
  - actionrequests
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - actiongate.dev
  resources:
  - approvals
  - operations
  verbs:
  - get
  - list
  - watch
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  creationTimestamp: "2026-12-25T14:44:31Z"
  name: deliverer
  namespace: t-8ws8m564
  uid: 216210f2-617d-4f4b-a94e-b8924fe517ab
rules:
- apiGroups:
  - actiongate.dev
  resources:
  - actiondefinitions
  verbs:
  - deliver
- apiGroups:
  - actiongate.dev
  resources:
  - approvals
  verbs:
  - create
  - get
  - list
  - watch
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  creationTimestamp: "2026-12-25T14:44:31Z"
  name: requester
  namespace: t-8ws8m564
  uid: ce061e75-742a-4544-8c2f-86c20c031bad
rules:
- apiGroups:
  - actiongate.dev
  resources:
  - actiondefinitions
  verbs:
  - request
- apiGroups:
  - actiongate.dev
  resources:
  - actionrequests
  verbs:
  - create
  - get
  - list
  - watch
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: "2026-12-25T14:44:32Z"
  name: approver
  namespace: t-8ws8m564
  uid: dfa8269b-8320-4276-a3b6-383b1f7d7688
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: approver
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: founder-t-8ws8m564
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: partner-t-8ws8m564
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: accountant-t-8ws8m564
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: "2026-12-25T14:44:32Z"
  name: deliverer
  namespace: t-8ws8m564
  uid: c4f0936e-25c3-483f-a99e-632ce48cba8d
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: deliverer
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: system:serviceaccount:t-8ws8m564:gitops
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: "2026-12-25T14:44:31Z"
  name: requester
  namespace: t-8ws8m564
  uid: fa3ef13b-10c0-4b59-a9a2-50fab47ab7c1
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: requester
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: system:serviceaccount:t-8ws8m564:sales-agent
---
apiVersion: demo.actiongate.dev/v1
kind: Customer
metadata:
  creationTimestamp: "2026-12-25T14:44:32Z"
  generation: 1
  name: acme
  namespace: t-8ws8m564
  uid: 3833d5cc-7d75-4a19-b224-8749585e31cc
spec:
  email: buyer@acme.example
  emailOptOut: false
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: approved
  namespace: t-8ws8m564
  uid: 38c76ba9-4e36-44d7-b86e-3f4f2b7d7928
spec:
  amountCents: 600000
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:34Z"
  generation: 1
  name: cancelled
  namespace: t-8ws8m564
  uid: 65cb4a11-e082-4a80-b4f0-9f64cca9b69a
spec:
  amountCents: 600000
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  annotations:
    actiongate.dev/operations: ag-16f275e07729f49566153774951902f3
  creationTimestamp: "2026-12-25T14:44:33Z"
  generation: 2
  name: confirmed
  namespace: t-8ws8m564
  uid: f979aea1-c9ab-49fb-ae60-ea311687e358
spec:
  amountCents: 600000
  customer: acme
  state: Sent
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:34Z"
  generation: 1
  name: denied
  namespace: t-8ws8m564
  uid: d72af8da-1611-44e9-a71b-30b9571fe2c7
spec:
  amountCents: 600000
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: expired
  namespace: t-8ws8m564
  uid: 03da3d5a-0725-4827-a3e6-9ff9251bc408
spec:
  amountCents: 600000
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: failed
  namespace: t-8ws8m564
  uid: 7ee28dbd-7182-4cab-b121-1146c1395fae
spec:
  amountCents: 100
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: in-review
  namespace: t-8ws8m564
  uid: 5a6e8ede-8c76-4ccd-9e28-6ae576a0c10b
spec:
  amountCents: 600000
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:41Z"
  generation: 1
  name: new
  namespace: t-8ws8m564
  uid: 3b8fa3ad-b9df-4ee1-86ca-b46fff664f9d
spec:
  amountCents: 100
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:37Z"
  generation: 2
  name: partial
  namespace: t-8ws8m564
  uid: 91c94b46-3144-41d7-8205-87f5d2fd289a
spec:
  amountCents: 200
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:32Z"
  generation: 2
  name: quote-17
  namespace: t-8ws8m564
  uid: 9bde04b6-513e-4b4b-8daa-53362d2952e7
spec:
  amountCents: 650000
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: sending
  namespace: t-8ws8m564
  uid: d14bdb0d-4036-4641-b962-73907289281a
spec:
  amountCents: 100
  customer: acme
  state: Draft
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 2
  name: stale
  namespace: t-8ws8m564
  uid: ec98a2f8-4036-401c-abf6-112d44dced6e
spec:
  amountCents: 600000
  customer: acme
  state: Sent
---
apiVersion: demo.actiongate.dev/v1
kind: Quote
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: unknown
  namespace: t-8ws8m564
  uid: c9c2a71b-877e-4145-a443-a9546a69bcbc
spec:
  amountCents: 100
  customer: acme
  state: Draft
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: approved
  namespace: t-8ws8m564
  uid: bc55834b-b5bc-4bff-8e86-c81f2c3a5575
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 315941d56f79f0dffa293031ea27fa6f621c4130215fe6706a3f11e1ddd27ffc
    time: "2026-12-25T14:44:39.452408Z"
  targets:
  - name: approved
status:
  approval: approved-86be8c3fc047351a
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "True"
    type: Reconciling
  message: Needs 1 approver.
  observedGeneration: 1
  outcome: requires_review
  phase: AWAITING_APPROVAL
  reason: ReviewRequired
  remedy: Wait for people to decide on Approval approved-86be8c3fc047351a. Don't ask
    again under another name.
  revisions:
  - approval: approved-86be8c3fc047351a
    number: 1
    openedAt: "2026-12-25T14:44:39Z"
    uid: 870b4439-6041-4fd0-a005-e8dfbb21c1fc
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:34Z"
  generation: 2
  name: cancelled
  namespace: t-8ws8m564
  uid: 2d584029-078f-4eee-b2f0-8e62fbfadfb5
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  cancel: true
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: bbb0fc33e16928428bbf1e755a6c9ca9f8b430b6c87aff91e3609614c59f23ab
    time: "2026-12-25T14:44:34.926422Z"
  targets:
  - name: cancelled
status:
  approval: cancelled-b0e9362e5774be0b
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: The request was cancelled with nothing applied.
    observedGeneration: 2
    reason: Cancelled
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: The request was cancelled with nothing applied.
    observedGeneration: 2
    reason: Cancelled
    status: "True"
    type: Stalled
  message: The request was cancelled with nothing applied.
  observedGeneration: 2
  outcome: cancelled
  phase: CANCELLED
  reason: Cancelled
  remedy: Make a request under a new name if the action is wanted after all.
  revisions:
  - approval: cancelled-b0e9362e5774be0b
    number: 1
    openedAt: "2026-12-25T14:44:35Z"
    uid: a4740080-ee72-43d8-9926-1857d4242bfd
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:33Z"
  generation: 1
  name: confirmed
  namespace: t-8ws8m564
  uid: b9057eb4-6dfe-41b1-86e5-e9958497b856
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: f37813b111b0509f6d71d9eb07ee4ba10339cec4dace0b670bc1daf303dc8f50
    time: "2026-12-25T14:44:33.577813Z"
  targets:
  - name: confirmed
status:
  approval: confirmed-9836b31b2255f2a1
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:34Z"
    message: Provider t-8ws8m564 answered 201. Quote confirmed was changed.
    observedGeneration: 1
    reason: Applied
    status: "True"
    type: Ready
  message: Provider t-8ws8m564 answered 201. Quote confirmed was changed.
  observedGeneration: 1
  outcome: confirmed
  parts:
  - message: Provider t-8ws8m564 answered 201.
    name: POST to t-8ws8m564
    result: Applied
  - message: Quote confirmed was changed.
    name: merge Quote confirmed
    result: Applied
  phase: CONFIRMED
  reason: Applied
  receipt:
    id: msg-1
  revisions:
  - approval: confirmed-9836b31b2255f2a1
    number: 1
    openedAt: "2026-12-25T14:44:33Z"
    uid: 38b1a08f-bf5c-408d-973d-24b1803792b8
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 1
  name: conflict
  namespace: t-8ws8m564
  uid: 2defc717-5161-4a75-91c3-16e33f61b925
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 4b7e0b6aa2d64e23d5737d4f8539bff36d7b77b3c9cf3dde0f3a409a08faa5da
    time: "2026-12-25T14:44:35.976865Z"
  targets:
  - name: absent
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote absent does not exist.
    observedGeneration: 1
    reason: TargetMissing
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote absent does not exist.
    observedGeneration: 1
    reason: TargetMissing
    status: "True"
    type: Stalled
  message: Quote absent does not exist.
  observedGeneration: 1
  outcome: conflict
  phase: CONFLICT
  reason: TargetMissing
  remedy: Check the name, and make a new request for a target that exists.
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:34Z"
  generation: 1
  name: denied
  namespace: t-8ws8m564
  uid: a777d9d2-fe22-4c9e-906b-87dceb44474d
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 80be3c3fe0afd428a4166be6d7ac68f37740af5fcd6dab97ded23abdffafe2ef
    time: "2026-12-25T14:44:34.368154Z"
  targets:
  - name: denied
status:
  approval: denied-6e9ab18f808693e9
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:34Z"
    message: 'founder-t-8ws8m564 rejected the request: Too much.'
    observedGeneration: 1
    reason: Rejected
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: 'founder-t-8ws8m564 rejected the request: Too much.'
    observedGeneration: 1
    reason: Rejected
    status: "True"
    type: Stalled
  message: 'founder-t-8ws8m564 rejected the request: Too much.'
  observedGeneration: 1
  outcome: denied
  phase: DENIED
  reason: Rejected
  remedy: Don't ask for the same again, in any words.
  revisions:
  - approval: denied-6e9ab18f808693e9
    number: 1
    openedAt: "2026-12-25T14:44:34Z"
    uid: 8bef509c-7895-40c9-9d40-663b7bb1fe6e
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: expired
  namespace: t-8ws8m564
  uid: 0ff2a632-e2b2-4644-ab90-b264159c7321
spec:
  action: brief-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 96e69b3ef4aa52e112f36928f6146ea1c94b1e9d6787862518db674b5cdc2a36
    time: "2026-12-25T14:44:36.485864Z"
  targets:
  - name: expired
status:
  approval: expired-9374b8bf205e6d9f
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: brief-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    observedGeneration: 1
    reason: Expired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    observedGeneration: 1
    reason: Expired
    status: "True"
    type: Stalled
  message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
  observedGeneration: 1
  outcome: requires_review
  phase: EXPIRED
  reason: Expired
  remedy: Make a new request if the action is still wanted.
  revisions:
  - approval: expired-9374b8bf205e6d9f
    number: 1
    openedAt: "2026-12-25T14:44:36Z"
    uid: bd089b02-054e-4421-abb9-809b6a557790
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: failed
  namespace: t-8ws8m564
  uid: d6d37679-95b4-4933-a562-b73e72e8b393
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 6a4972d579d28c089c1b70e2da31b2b624898678b47e489bfe592f715a8a224b
    time: "2026-12-25T14:44:36.651525Z"
  targets:
  - name: failed
status:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: Nothing was applied. Provider t-8ws8m564 answered 400.
    observedGeneration: 1
    reason: ProviderRejected
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: Nothing was applied. Provider t-8ws8m564 answered 400.
    observedGeneration: 1
    reason: ProviderRejected
    status: "True"
    type: Stalled
  message: Nothing was applied. Provider t-8ws8m564 answered 400.
  observedGeneration: 1
  outcome: failed
  parts:
  - message: Provider t-8ws8m564 answered 400.
    name: POST to t-8ws8m564
    result: Rejected
  - name: merge Quote failed
    result: NotApplied
  phase: FAILED
  reason: ProviderRejected
  remedy: Remove the cause, then make a new request under a new name.
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: held
  namespace: t-8ws8m564
  uid: b7e2cfe7-8114-4416-a3fa-132b5a373776
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 60823d8c4e6aedf52ec49db46d6b329126d29872c7384e848c21a3bdab98631d
    time: "2026-12-25T14:44:40.323793Z"
  targets:
  - name: unknown
status:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: Waiting for request unknown, which holds Quote unknown.
    observedGeneration: 1
    reason: TargetHeld
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: Waiting for request unknown, which holds Quote unknown.
    observedGeneration: 1
    reason: TargetHeld
    status: "True"
    type: Reconciling
  message: Waiting for request unknown, which holds Quote unknown.
  observedGeneration: 1
  phase: PENDING
  reason: TargetHeld
  remedy: 'Wait: that request would do just the same, so this one goes on only if
    it is not applied.'
  waitingFor:
    name: unknown
    sameEffect: true
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: in-review
  namespace: t-8ws8m564
  uid: 48554caa-d71d-4578-882e-e3d8d72cb232
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
    subject: withheld:v1:Schema:f9789a4ab19d:BwnpJUhmEyZi30iL0bkEVck5EjGjuHgDVsKV1fLe3cdFDLOP5fyK0I3n6Ss9MWetQhX4FXQ3
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 725968ebef6a7f84f1ef96bf85d8a953c5299ab347ac595fdb4cd661e664db58
    time: "2026-12-25T14:44:39.242441Z"
  targets:
  - name: in-review
status:
  approval: in-review-be3c2cf4480d09f3
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "True"
    type: Reconciling
  message: Needs 1 approver.
  observedGeneration: 1
  outcome: requires_review
  phase: AWAITING_APPROVAL
  reason: ReviewRequired
  remedy: Wait for people to decide on Approval in-review-be3c2cf4480d09f3. Don't
    ask again under another name.
  revisions:
  - approval: in-review-be3c2cf4480d09f3
    number: 1
    openedAt: "2026-12-25T14:44:39Z"
    uid: 4da838bc-0070-4b07-bd7a-d2532cb6d45f
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:41Z"
  generation: 1
  name: new
  namespace: t-8ws8m564
  uid: 99975ac5-e637-4c8d-a92c-dd64ad8cf792
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 367370be75a0362f17a299b3eea234168372c6ab5f54212066a0e85cab4db06f
    time: "2026-12-25T14:44:41.425287Z"
  targets:
  - name: new
status:
  observedGeneration: -1
  phase: PENDING
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:37Z"
  generation: 1
  name: partial
  namespace: t-8ws8m564
  uid: fb7477cc-c5e2-4cdb-bcc7-018d8d075297
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 910818ffe1672cb0d7dc8d3c405ecd57a07c51739d8fec39d71b3ca3d92791a1
    time: "2026-12-25T14:44:37.291962Z"
  targets:
  - name: partial
status:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: '1 of 2 parts were applied, but not merge Quote partial: Quote partial
      changed from version 1 to 2.'
    observedGeneration: 1
    reason: PartlyApplied
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: '1 of 2 parts were applied, but not merge Quote partial: Quote partial
      changed from version 1 to 2.'
    observedGeneration: 1
    reason: PartlyApplied
    status: "True"
    type: Stalled
  message: '1 of 2 parts were applied, but not merge Quote partial: Quote partial
    changed from version 1 to 2.'
  observedGeneration: 1
  outcome: partial
  parts:
  - message: Provider t-8ws8m564 answered 201.
    name: POST to t-8ws8m564
    result: Applied
  - message: Quote partial changed from version 1 to 2.
    name: merge Quote partial
    result: Rejected
  phase: PARTIAL
  reason: PartlyApplied
  receipt:
    id: msg-2
  remedy: Don't repeat the action. A person must finish what status.parts lists, then
    run `kubectl actiongate resolve` to free the targets.
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: revised
  namespace: t-8ws8m564
  uid: 997373a8-f418-4e54-9501-03c20f275469
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 50e3c3f1a22ce91ce3ed43b494955c5e7333f0e9e1afe6cc4e0fd0f34306ad9e
    time: "2026-12-25T14:44:39.641584Z"
  targets:
  - kind: Quote
    name: quote-17
    role: quote
status:
  approval: revised-5e2023952a71dc18
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Quote quote-17 changed from version 1 to 2. Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Quote quote-17 changed from version 1 to 2. Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "True"
    type: Reconciling
  message: Quote quote-17 changed from version 1 to 2. Needs 1 approver.
  observedGeneration: 1
  outcome: requires_review
  phase: AWAITING_APPROVAL
  reason: ReviewRequired
  remedy: Wait for people to decide on Approval revised-5e2023952a71dc18. Don't ask
    again under another name.
  revisions:
  - approval: revised-3191488ea2804023
    number: 1
    openedAt: "2026-12-25T14:44:39Z"
    uid: 23121de9-d3ca-48ce-9c78-14280e537c08
  - approval: revised-5e2023952a71dc18
    number: 2
    openedAt: "2026-12-25T14:44:39Z"
    uid: c7a4cfb2-dab3-4821-afab-a8306e6f9602
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: sending
  namespace: t-8ws8m564
  uid: acf1ab8e-51a5-4e1c-9be8-21cabd3994f0
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 2374c5043bfd8807b8db1ab73e7d1213bcdc2fa6847d83b1eaee00677b42bdc1
    time: "2026-12-25T14:44:40.384903Z"
  targets:
  - name: sending
status:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'Under way: POST to t-8ws8m564.'
    observedGeneration: 1
    reason: Sending
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'Under way: POST to t-8ws8m564.'
    observedGeneration: 1
    reason: Sending
    status: "True"
    type: Reconciling
  message: 'Under way: POST to t-8ws8m564.'
  observedGeneration: 1
  parts:
  - name: POST to t-8ws8m564
    result: Unknown
  - name: merge Quote sending
  phase: DISPATCHED
  reason: Sending
  remedy: Wait. Don't make the request again under another name.
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 1
  name: stale
  namespace: t-8ws8m564
  uid: 2d3d39af-dbce-4fec-b78c-776ac54aba14
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 1cde05b6b48dff4e40b8541068954aa1402386799d94b491a99b7693be27a6d2
    time: "2026-12-25T14:44:35.524321Z"
  targets:
  - name: stale
status:
  approval: stale-d8ba8f0a5b9c06d9
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    observedGeneration: 1
    reason: PreconditionFailed
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    observedGeneration: 1
    reason: PreconditionFailed
    status: "True"
    type: Stalled
  message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
    quote-is-draft)
  observedGeneration: 1
  outcome: requires_review
  phase: STALE
  reason: PreconditionFailed
  remedy: Create a new draft.
  revisions:
  - approval: stale-d8ba8f0a5b9c06d9
    number: 1
    openedAt: "2026-12-25T14:44:35Z"
    uid: a7c8120f-6525-4790-aec9-6c0166b6aea9
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: unknown
  namespace: t-8ws8m564
  uid: 189d773c-8491-4d78-acd3-3a53d4ea960a
spec:
  action: send-quote-t-8ws8m564
  arguments:
    message: Here is the revised quote that we discussed.
  principal:
    groups:
    - system:serviceaccounts
    - system:serviceaccounts:t-8ws8m564
    - system:authenticated
    uid: 5323417c-5178-45d0-8ad9-5d542882ee77
    username: system:serviceaccount:t-8ws8m564:sales-agent
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 32571d84831105309b95f406673bbb689ae13b7775768836f3f4f53a3dcc35c1
    time: "2026-12-25T14:44:40.060894Z"
  targets:
  - name: unknown
status:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'It is not known whether POST to t-8ws8m564 was applied. Provider t-8ws8m564
      gave no answer: EOF.'
    observedGeneration: 1
    reason: NoEvidence
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'It is not known whether POST to t-8ws8m564 was applied. Provider t-8ws8m564
      gave no answer: EOF.'
    observedGeneration: 1
    reason: NoEvidence
    status: "True"
    type: Reconciling
  message: 'It is not known whether POST to t-8ws8m564 was applied. Provider t-8ws8m564
    gave no answer: EOF.'
  observedGeneration: 1
  outcome: unknown_effect
  parts:
  - message: 'Provider t-8ws8m564 gave no answer: EOF.'
    name: POST to t-8ws8m564
    result: Unknown
  - name: merge Quote unknown
  phase: OUTCOME_UNKNOWN
  reason: NoEvidence
  remedy: Don't repeat the action, and don't report it as done or as failed. Wait
    for evidence; a person can check at the provider and run `kubectl actiongate resolve`.
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 2
  name: approved-86be8c3fc047351a
  namespace: t-8ws8m564
  uid: 870b4439-6041-4fd0-a005-e8dfbb21c1fc
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  decisions:
  - approver: founder-t-8ws8m564
    digest: sha256:86be8c3fc047351a109ffb1732e9f722fd22c889538b65410f27aae69d05ab3b
    stamp:
      by:
        groups:
        - system:authenticated
        username: founder-t-8ws8m564
      seal:
        format: v1
        keyID: f9789a4ab19d
        mac: 493c364be80a6c556a8bffb5a5498c90f43f0dff8fb10eef4c76824ae8a3d0c6
        time: "2026-12-25T14:44:41.304688Z"
    verdict: Approve
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:a51b770717a41a2eab3f546af53c397bb7348e71c233f51bc5ccb8c6d5be3f4d
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:39.452408Z"
    fingerprint: sha256:9e3360c1ed8e5809518617335ccb17452c8b67ca3920e93f84ae90220d335338
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: bc55834b-b5bc-4bff-8e86-c81f2c3a5575
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 1634d0a5087b6cecbd4ca38ccaee4356af724ecbcd3544c33307c9c60af7cf3a
    time: "2026-12-25T14:44:39.550752Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:100685b818c75de22250a7d748020e910f0ad50488fef70b56afddaed01b43b1
    digest: sha256:86be8c3fc047351a109ffb1732e9f722fd22c889538b65410f27aae69d05ab3b
    effectHash: sha256:89c7e5b8a09ceff5da57dcb0349d3a3db7cd3ddad868f5b0301f0af8a88da75c
    expiresAt: "2072-08-12T02:44:39Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: approved
    requestUID: bc55834b-b5bc-4bff-8e86-c81f2c3a5575
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: approved
      role: quote
      uid: 38c76ba9-4e36-44d7-b86e-3f4f2b7d7928
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:04c59eac5dbc2d2526dfdbf3a2151c041a2bc1b06caa9b2cf32d4a0a3fb58b1f
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: approved
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:a44242cc6b182d0957439e53e2a7388378f907bfc0d31e90d30f2ac65fac83d9
    summary: Send approved (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "True"
    type: Reconciling
  message: Needs 1 approver.
  observedGeneration: 1
  phase: PENDING
  progress: 0/1
  reason: ReviewRequired
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 1
  name: cancelled-b0e9362e5774be0b
  namespace: t-8ws8m564
  uid: a4740080-ee72-43d8-9926-1857d4242bfd
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:5afd7b37bbf1d57beb2109ee8a6ac78232804382c91a4f204f0dea517af61c56
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:34.926422Z"
    fingerprint: sha256:356090644ba1cbb8841268ef8518cbe8c79a9358ba0b7d00f03ff8bcaa716aed
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 2d584029-078f-4eee-b2f0-8e62fbfadfb5
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: da90344d5f3a31a7508166b567cc62e4e30fc08f91b68c1c2a4a617b7d10e61c
    time: "2026-12-25T14:44:35.109918Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:0a91aef42e0deca92136b8077feb81d34a340f36488dd0bf7c31461d32a5488d
    digest: sha256:b0e9362e5774be0bee566de3cf617da555ff9bb07a1f2cff33896440b86f36d3
    effectHash: sha256:20553a727a54d08254d0d9d72d970b9cecb0bb59635bb6d2f9a77ccaf0eb3789
    expiresAt: "2072-08-12T02:44:34Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: cancelled
    requestUID: 2d584029-078f-4eee-b2f0-8e62fbfadfb5
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: cancelled
      role: quote
      uid: 65cb4a11-e082-4a80-b4f0-9f64cca9b69a
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:d747e3cd3810f635e115ea3b205c5f7f78ecd062f00e2403f3a341dc0d5eabec
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: cancelled
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:9222b2a6a26ac4e0834d49eaf49db7cfa8e24a356fff52d1da65ff344521e903
    summary: Send cancelled (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: The request was cancelled with nothing applied.
    observedGeneration: 1
    reason: Cancelled
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: The request was cancelled with nothing applied.
    observedGeneration: 1
    reason: Cancelled
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:35.604034Z"
  message: The request was cancelled with nothing applied.
  observedGeneration: 1
  phase: CANCELLED
  progress: 0/1
  reason: Cancelled
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:33Z"
  generation: 2
  name: confirmed-9836b31b2255f2a1
  namespace: t-8ws8m564
  uid: 38b1a08f-bf5c-408d-973d-24b1803792b8
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  decisions:
  - approver: founder-t-8ws8m564
    comment: Fine.
    digest: sha256:9836b31b2255f2a11a4e279e7cf080cc904b41d25bef1790f67269da4d491986
    stamp:
      by:
        groups:
        - system:authenticated
        username: founder-t-8ws8m564
      seal:
        format: v1
        keyID: f9789a4ab19d
        mac: 5bb0cc554a21558445f2e2f238dc9ba46b35d23222d136bc2736c6821df26f1f
        time: "2026-12-25T14:44:33.879856Z"
    verdict: Approve
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:1a9b8373bf7f5ac2dc5f125b1cb1f59172bb98d8616c3f67ed9b0589cb329aa9
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:33.577813Z"
    fingerprint: sha256:937f8ab889a68ba2070741ddec19db098e7bff4a8aa26771889d6dc05aadb9a2
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: b9057eb4-6dfe-41b1-86e5-e9958497b856
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: aaae31769d960217741791da74be92af9501b13bc01394d96d6ec80d7d15f0d3
    time: "2026-12-25T14:44:33.747509Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:69e29e88a5ce028bfd59a0d1850e468a71117ff2c53849223f7c9876788d96b6
    digest: sha256:9836b31b2255f2a11a4e279e7cf080cc904b41d25bef1790f67269da4d491986
    effectHash: sha256:92af3b37f672a075f5e0fb8161c83cf749906c1fd1571f18c58af7fc22ea0430
    expiresAt: "2072-08-12T02:44:33Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: confirmed
    requestUID: b9057eb4-6dfe-41b1-86e5-e9958497b856
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: confirmed
      role: quote
      uid: f979aea1-c9ab-49fb-ae60-ea311687e358
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:4896dc6afd5ec8b4169d9a8440040c78fc9525d93dee94140b435abb2cc1d5c0
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: confirmed
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:88bbd54abfacc0aa0d8e8fded11d313082844d2ad17261a52e1b5717ba65b46d
    summary: Send confirmed (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:34Z"
    message: Spent on Operation confirmed.
    observedGeneration: 2
    reason: Consumed
    status: "True"
    type: Ready
  decisions:
  - approver: founder-t-8ws8m564
    counted: true
    reason: Counted
    verdict: Approve
  endedAt: "2026-12-25T14:44:34.035248Z"
  message: Spent on Operation confirmed.
  observedGeneration: 2
  phase: CONSUMED
  progress: 1/1
  reason: Consumed
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:34Z"
  generation: 2
  name: denied-6e9ab18f808693e9
  namespace: t-8ws8m564
  uid: 8bef509c-7895-40c9-9d40-663b7bb1fe6e
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  decisions:
  - approver: founder-t-8ws8m564
    comment: Too much.
    digest: sha256:6e9ab18f808693e9d576c9b772da1cc7d52c519acf6cf90619fe18d50a8f1a94
    stamp:
      by:
        groups:
        - system:authenticated
        username: founder-t-8ws8m564
      seal:
        format: v1
        keyID: f9789a4ab19d
        mac: 2096f6fd1d35e9d5300f462d2b26b4a11b219294de1ae6d028e455ad2c87a6aa
        time: "2026-12-25T14:44:34.780609Z"
    verdict: Reject
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:db6499783604e8e4e79b235c4da5e85bef619494aca3cbbc180743c7d83fdb92
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:34.368154Z"
    fingerprint: sha256:4b15a1240af29757147f1571a4428bbaa172593867b27128562c44ca942b831a
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: a777d9d2-fe22-4c9e-906b-87dceb44474d
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 7bbeb1bcf8731d7262bcc4c2b1478ed726aac94fc2e39d681c63bd5e261e3cc5
    time: "2026-12-25T14:44:34.602131Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:1f12cf2fcd89f68b4133c26f4af9e938f3a1fcd5ec3ccd390f24035aa7c90e70
    digest: sha256:6e9ab18f808693e9d576c9b772da1cc7d52c519acf6cf90619fe18d50a8f1a94
    effectHash: sha256:965aca516bada7c6fcb4882b350142cbecbf55b0b3e267bb473a2ecff2a8bfd5
    expiresAt: "2072-08-12T02:44:34Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: denied
    requestUID: a777d9d2-fe22-4c9e-906b-87dceb44474d
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: denied
      role: quote
      uid: d72af8da-1611-44e9-a71b-30b9571fe2c7
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:354dd1ae9f5efbcfc1161a51eb85d42697f3749ef1d2c0d8f60dbba7a9d92b69
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: denied
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:4145ca4895d13d5f6929201ae9fbe9de1f0dc5f950436ba8ee9d6d6d287521c5
    summary: Send denied (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: 'founder-t-8ws8m564 rejected the request: Too much.'
    observedGeneration: 2
    reason: Rejected
    status: "True"
    type: Ready
  decisions:
  - approver: founder-t-8ws8m564
    counted: true
    reason: Counted
    verdict: Reject
  endedAt: "2026-12-25T14:44:35.248426Z"
  message: 'founder-t-8ws8m564 rejected the request: Too much.'
  observedGeneration: 2
  phase: REJECTED
  progress: 0/1
  reason: Rejected
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: expired-9374b8bf205e6d9f
  namespace: t-8ws8m564
  uid: bd089b02-054e-4421-abb9-809b6a557790
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: brief-t-8ws8m564
      source: Definition
  likeness:
    arguments: sha256:9d1682aa4aa04798a56155c5489212c158b9b4e378d767fe4002b014096b8f67
    effect: sha256:5225e3d2af813ccb77aa6e09c188ef259be26fe233f33569a376d732e8cd5c61
  origin:
    action: brief-t-8ws8m564
    createdAt: "2026-12-25T14:44:36.485864Z"
    fingerprint: sha256:b9f332fc16de0d4edaa0e3e1e42b29f02eaf9d3ff5a78edf1e0288624694df6c
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 0ff2a632-e2b2-4644-ab90-b264159c7321
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 87f323ad1795305c693de0176980392c0a70ddaffca2e8a9ae650cec737ee8d1
    time: "2026-12-25T14:44:36.749911Z"
  subject:
    action: brief-t-8ws8m564
    argumentHash: sha256:f85db90c6e414e1a9699bc46a1862db23d6aaf52afdc9bc80f86f446857d239d
    digest: sha256:9374b8bf205e6d9f11254454a554b6eba42add4dd96392fd8a95e0644552a7c7
    effectHash: sha256:19253ac786fba513174dc5977bc76b0a2f5fe668f58948d5986dad4115dfc6b4
    expiresAt: "2026-12-25T14:44:39Z"
    format: v1
    policyVersion: sha256:cfb05b8ae8179573bfe83d8f40a0506a75f3473c446e60aa986568af8e1b3a2f
    request: expired
    requestUID: 0ff2a632-e2b2-4644-ab90-b264159c7321
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: expired
      role: quote
      uid: 03da3d5a-0725-4827-a3e6-9ff9251bc408
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:c5130adac74a09402156124f69a8a79d9ac0adcaebe784bc53bf4b457a88ee16
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: expired
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:2d1f53d873c5f2f6e348ce7ea4ea267424cda5cfec659605f9dbb25fa196701e
    summary: Send expired (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    observedGeneration: 1
    reason: Expired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    observedGeneration: 1
    reason: Expired
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:39.067930Z"
  message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
  observedGeneration: 1
  phase: EXPIRED
  progress: 0/1
  reason: Expired
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: in-review-be3c2cf4480d09f3
  namespace: t-8ws8m564
  uid: 4da838bc-0070-4b07-bd7a-d2532cb6d45f
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:a79fabcd7dc7dbbab4d7922b4788a98b5ca841906b1fd83364ba90580e61face
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:39.242441Z"
    fingerprint: sha256:978a289ab8dd88cb5eb5f4d303a3eb5e6400454590693d9d9e48e065a0a8cfcc
    keyID: f9789a4ab19d
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 48554caa-d71d-4578-882e-e3d8d72cb232
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: c3cb68f883f1975fe394812ccf5d4b73b00552a16c4e410f91dc09954ef1d82b
    time: "2026-12-25T14:44:39.336765Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:99f51e2ae15c5dc8809331749e21191ad58b107d415df64c637dc2103f2a37b3
    digest: sha256:be3c2cf4480d09f329f76e09fba112ca35000212e6b88fe5c24f6fd226ec6335
    effectHash: sha256:579c32d7288a9d1988af6427213cfd7a9d59547084217bd3b28055ea9e68390d
    expiresAt: "2072-08-12T02:44:39Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: in-review
    requestUID: 48554caa-d71d-4578-882e-e3d8d72cb232
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: in-review
      role: quote
      uid: 5a6e8ede-8c76-4ccd-9e28-6ae576a0c10b
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:db9952d83dfcb0d3aa8193905d494d06718bac422478bc0754c9fb89e7e2936c
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: in-review
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:1f1ca6d8ce3aeaddffa8ddd8d8486778de0e7b8cd884657cbe3cbcfad0da59db
    summary: Send in-review (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "True"
    type: Reconciling
  message: Needs 1 approver.
  observedGeneration: 1
  phase: PENDING
  progress: 0/1
  reason: ReviewRequired
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: revised-3191488ea2804023
  namespace: t-8ws8m564
  uid: 23121de9-d3ca-48ce-9c78-14280e537c08
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:80c93fd9717b0e7ad10c551f7125168eaca21a12401e23c0ab3a2cb14073d7c6
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:39.641584Z"
    fingerprint: sha256:5f69b46050be17305693f6f0fc65a4c53d155d2d848855d9dd2fe7b8ad43b08b
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 997373a8-f418-4e54-9501-03c20f275469
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 2400890e4f5eb834315e4ef3a5f0f1c70f4cfe59cfd52bf216c37b12d389f0ed
    time: "2026-12-25T14:44:39.707399Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:d14f1bc7a5fda735470fcbe5e866e4aaaa4339d44bb71e25e9b0252539be86dd
    digest: sha256:3191488ea2804023461d5800d274b2fe9bb5ada9d72337fca66844181d8d1642
    effectHash: sha256:fc3ee7f9a470d800aa68c853afed3adb44d67b80fbd172d03cac8d551882c813
    expiresAt: "2072-08-12T02:44:39Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: revised
    requestUID: 997373a8-f418-4e54-9501-03c20f275469
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: quote-17
      role: quote
      uid: 9bde04b6-513e-4b4b-8daa-53362d2952e7
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:74c57408a8b7bdabdab888e4395774559f4874a9182bad9c78b09d35e3f5e511
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: quote-17
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:e0b23a9bcf6386d3c3e35acf0b0dea2d513af69a9d74cca9742a1ecc85464eb3
    summary: Send quote-17 (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Quote quote-17 changed from version 1 to 2; review it again. The effect
      changed at http.json.amountCents, withheldMAC.
    observedGeneration: 1
    reason: BindingChanged
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Quote quote-17 changed from version 1 to 2; review it again. The effect
      changed at http.json.amountCents, withheldMAC.
    observedGeneration: 1
    reason: BindingChanged
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:39.883991Z"
  message: Quote quote-17 changed from version 1 to 2; review it again. The effect
    changed at http.json.amountCents, withheldMAC.
  observedGeneration: 1
  phase: STALE
  progress: 0/1
  reason: BindingChanged
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: revised-5e2023952a71dc18
  namespace: t-8ws8m564
  uid: c7a4cfb2-dab3-4821-afab-a8306e6f9602
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  differences:
  - Quote quote-17 changed from version 1 to 2
  - The effect changed at http.json.amountCents, withheldMAC
  - http.json.amountCents was 600000 and is 650000
  - withheldMAC was "hmac-sha256:e0b23a9bcf6386d3c3e35acf0b0dea2d513af69a9d74cca9742a1ecc85464eb3"
    and is "hmac-sha256:d1edc791846644a6883e2f2afb416e36f9f59f65218ba37ed3340ae188aa1fda"
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:fcc2ccbb598f2f72acf4aff91220f165f8d9202a23e83774750e650e735a915d
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:39.641584Z"
    fingerprint: sha256:5f69b46050be17305693f6f0fc65a4c53d155d2d848855d9dd2fe7b8ad43b08b
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 997373a8-f418-4e54-9501-03c20f275469
  previous: revised-3191488ea2804023
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 30b38941e4ab12289bd168ab9bfdda7c47e8fbb758b55057df885806980a3638
    time: "2026-12-25T14:44:39.897363Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:d14f1bc7a5fda735470fcbe5e866e4aaaa4339d44bb71e25e9b0252539be86dd
    digest: sha256:5e2023952a71dc181292a82a2a8129b76e0c56c76a258133fcdb1af1b462dd57
    effectHash: sha256:92eff863d095a58aae72ef109529267316043bb09ef9b3c1ce249a563fd49abb
    expiresAt: "2072-08-12T02:44:39Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: revised
    requestUID: 997373a8-f418-4e54-9501-03c20f275469
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 2
    targets:
    - kind: Quote
      name: quote-17
      role: quote
      uid: 9bde04b6-513e-4b4b-8daa-53362d2952e7
      version: "2"
    tenant: t-8ws8m564
    viewHash: sha256:602cc0874a5825b6d7bacb4b54c57bb0c38ad5a4cc6344a41df04167723c705a
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: quote-17
        type: merge
      http:
        json:
          amountCents: 650000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:d1edc791846644a6883e2f2afb416e36f9f59f65218ba37ed3340ae188aa1fda
    summary: Send quote-17 (650000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: Needs 1 approver.
    observedGeneration: 1
    reason: ReviewRequired
    status: "True"
    type: Reconciling
  message: Needs 1 approver.
  observedGeneration: 1
  phase: PENDING
  progress: 0/1
  reason: ReviewRequired
---
apiVersion: actiongate.dev/v1alpha1
kind: Approval
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 1
  name: stale-d8ba8f0a5b9c06d9
  namespace: t-8ws8m564
  uid: a7c8120f-6525-4790-aec9-6c0166b6aea9
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:2a7632b02272bd10ac9703efe46516d527452e6282c63ff3a9c36622554fffd7
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:35.524321Z"
    fingerprint: sha256:b104ddafe7fb9c789c99b0b2c3ec2aa2622690ce95fe3bd066145111ce021a8a
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 2d3d39af-dbce-4fec-b78c-776ac54aba14
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 8feb648e5dd13384365de91f95b5e7971ddbe8e6d72d6cf9c3acc47099437be7
    time: "2026-12-25T14:44:35.739663Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:96e7facb4d49ccc1b79beb9ca787f6644b9bcd0ec6b6c31d5677542449cf6a59
    digest: sha256:d8ba8f0a5b9c06d9e78e79dd89414ad462df169ad19b50a08b1b370e73f0c7fc
    effectHash: sha256:2573faac285897e5400865dbc01ce5964109e41b35d97388b5dd1cf5eb99ce51
    expiresAt: "2072-08-12T02:44:35Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: stale
    requestUID: 2d3d39af-dbce-4fec-b78c-776ac54aba14
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: stale
      role: quote
      uid: ec98a2f8-4036-401c-abf6-112d44dced6e
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:428e590c8690fb866d915a14e7ac715280e8b05a9c86975f6bbfeb90bdbb032d
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: stale
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:f31399f4bb6bd6ee9220bc39911b80e50c869b4d8121432bf7fcdf6e9c9ada64
    summary: Send stale (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    observedGeneration: 1
    reason: PreconditionFailed
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    observedGeneration: 1
    reason: PreconditionFailed
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:36.223240Z"
  message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
    quote-is-draft)
  observedGeneration: 1
  phase: STALE
  progress: 0/1
  reason: PreconditionFailed
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 1
  name: cancelled
  namespace: t-8ws8m564
  uid: 938983b8-3b9d-4b18-be9a-49254bb4155c
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  closed:
    message: The request was cancelled with nothing applied.
    outcome: cancelled
    phase: CANCELLED
    reason: Cancelled
    remedy: Make a request under a new name if the action is wanted after all.
  key: ag-e2410947a4518d0ad3d1c03281685385
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:5afd7b37bbf1d57beb2109ee8a6ac78232804382c91a4f204f0dea517af61c56
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:34.926422Z"
    fingerprint: sha256:356090644ba1cbb8841268ef8518cbe8c79a9358ba0b7d00f03ff8bcaa716aed
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 2d584029-078f-4eee-b2f0-8e62fbfadfb5
  revisions:
  - approval: cancelled-b0e9362e5774be0b
    number: 1
    openedAt: "2026-12-25T14:44:35Z"
    uid: a4740080-ee72-43d8-9926-1857d4242bfd
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 246dad8eb4d7f8d2389727205def7790210d9b199ebacf2ef00e47c710ce5305
    time: "2026-12-25T14:44:35.464562Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:0a91aef42e0deca92136b8077feb81d34a340f36488dd0bf7c31461d32a5488d
    digest: sha256:b0e9362e5774be0bee566de3cf617da555ff9bb07a1f2cff33896440b86f36d3
    effectHash: sha256:20553a727a54d08254d0d9d72d970b9cecb0bb59635bb6d2f9a77ccaf0eb3789
    expiresAt: "2072-08-12T02:44:34Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: cancelled
    requestUID: 2d584029-078f-4eee-b2f0-8e62fbfadfb5
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: cancelled
      role: quote
      uid: 65cb4a11-e082-4a80-b4f0-9f64cca9b69a
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:d747e3cd3810f635e115ea3b205c5f7f78ecd062f00e2403f3a341dc0d5eabec
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: cancelled
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:9222b2a6a26ac4e0834d49eaf49db7cfa8e24a356fff52d1da65ff344521e903
    summary: Send cancelled (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: The request was cancelled with nothing applied.
    observedGeneration: 1
    reason: Cancelled
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: The request was cancelled with nothing applied.
    observedGeneration: 1
    reason: Cancelled
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:35.464562Z"
  message: The request was cancelled with nothing applied.
  observedGeneration: 1
  outcome: cancelled
  phase: CANCELLED
  reason: Cancelled
  remedy: Make a request under a new name if the action is wanted after all.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 1e2af6e44bdc38a96148afdbb08afcefb04c8f54230db744311c42a9a2bf51db
    time: "2026-12-25T14:44:35.515556Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:34Z"
  generation: 1
  name: confirmed
  namespace: t-8ws8m564
  uid: ff926fdd-326b-4b1d-8f94-bbc6835e42c0
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  decisions:
  - approver: founder-t-8ws8m564
    comment: Fine.
    digest: sha256:9836b31b2255f2a11a4e279e7cf080cc904b41d25bef1790f67269da4d491986
    time: "2026-12-25T14:44:33.879856Z"
    verdict: Approve
  dispatch:
    holds:
    - hold-a5263dc2bb809b6e0bc8d552676930cd77b53313
    lookup:
      method: GET
      provider: t-8ws8m564
      url: http://outbox.invalid/messages?reference=ag-16f275e07729f49566153774951902f3
    plan: withheld:v1:plan-v1:f9789a4ab19d:j5tydXsLmh2PAloO1BRGHbTX027zXposL/CRbBpJO4DC20RRyyx6g0P/niKSE9oupi9iGtcLIQYAIzYQodWl6TczHjZpCFZ0Qvd9oaAv4skeE4rMZYjOvif0LDRYO1gLzWhddgpxSVNuketsr87ILv164uJDHB55g9vMu5Ty47My1nkX3wukLqRSCa8ZbKzBWon0uA6R4XWsLm46X4N/++JGUvj6MXaWTRnVRFWISv6rFjPz1riYfCs6JPuLfm10JNdzAFfYTDdQyOLFgsD1VsE2LOt6qZcpaZ6A04tEbpQuNGTFKgkXwImPshVIU/1xiNcRDq4XaoWpEtIRXE5OjVioxru6nHQAiN2JzQ0TkFqIVnIemcteOqCT7Qe0zdrRiCBscPmJLnNDWOW++jH2nJSfhuPFG+eoTrRKAqpa4x6IZSiVK6GpUyjPD+JANoi5TOoAU8IvrMOClD1XkHe56EP71Irwpe3TJwBp2QtTOKWatKSktQLus74fgpjo2yOmxVALpWx28nCu5qUMYG6/7vU2/on6fz0yj4K2JTpW+fY+0O2NZxhZ+vDJ19kTY/kk1HkzzWAJnpj9XvdlXMxQZ9Lq0gG9/wCW+FJdRI4SsNLWDqokE9SYC1L19SqRu45lJvNjUUBXT520a+ADezS5jpuVG9BG7pwgQVNVE/Z4WgGRzZGUSfLCKnUsPzv+BqVhqx5l5D9nngzawWZcqN+Wd5/R8zvk0RNsHHuXi5YdiYomHzogK1UsdGDmNDUps/zjzrlIx0r9EjtUPghHBX3t9t8TQGm/YOr8ljkiisQNOYzJd28T0HfUI+UxZLCxJznIEjrwrJ8W4unFHw+eX6ps1HwEyqy9cNgpu51N6O5vrA7PEfvzS0lKGDqgp8emPE5j5u8SgDcfq1wLMiZZZFH1d5SSvAPkQEkGbRfy8UhxDqcZOSji10NPOGqGNMu9qn2mFj5ZTxBFLSgfNZCK/ofs7pmdo4uXCMkLapLs/KG/F+bUGsL0LjeL5KT84yzXZdDb+5HRxTbF5xWJ2wlaVNjkl+g4JTx6GN3244JKkrxwojr1vL4gnvVg/v+j5qv8Xkrtl6c6y7LskgCwkjxFnwKgjKPBMUp0IXBDuMiyMOGhcqlU4iFLO4vO1GhsMJcs7YwqlHqEdYUwALVFlaaVS08x0wwM4CU0nZY2HWJC2VyzuvJgO+F6Wv2BkSXKrZP4htGCVcWEQZMI6HQ+VuLeF53xTJ+QjZX5WPRFGRiKz7kT1MIVTWWPvwp4ffqTO16SpLyvqto0HFJtP1/0GMJqsg
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    settleAfter: 1s
  key: ag-16f275e07729f49566153774951902f3
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:1a9b8373bf7f5ac2dc5f125b1cb1f59172bb98d8616c3f67ed9b0589cb329aa9
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:33.577813Z"
    fingerprint: sha256:937f8ab889a68ba2070741ddec19db098e7bff4a8aa26771889d6dc05aadb9a2
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: b9057eb4-6dfe-41b1-86e5-e9958497b856
  revisions:
  - approval: confirmed-9836b31b2255f2a1
    number: 1
    openedAt: "2026-12-25T14:44:33Z"
    uid: 38b1a08f-bf5c-408d-973d-24b1803792b8
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: c5d6a909becfe8929cfd909f11d367fc3134e9a356b11c0c333f088028b4a36a
    time: "2026-12-25T14:44:34.034891Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:69e29e88a5ce028bfd59a0d1850e468a71117ff2c53849223f7c9876788d96b6
    digest: sha256:9836b31b2255f2a11a4e279e7cf080cc904b41d25bef1790f67269da4d491986
    effectHash: sha256:92af3b37f672a075f5e0fb8161c83cf749906c1fd1571f18c58af7fc22ea0430
    expiresAt: "2072-08-12T02:44:33Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: confirmed
    requestUID: b9057eb4-6dfe-41b1-86e5-e9958497b856
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: confirmed
      role: quote
      uid: f979aea1-c9ab-49fb-ae60-ea311687e358
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:4896dc6afd5ec8b4169d9a8440040c78fc9525d93dee94140b435abb2cc1d5c0
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: confirmed
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:88bbd54abfacc0aa0d8e8fded11d313082844d2ad17261a52e1b5717ba65b46d
    summary: Send confirmed (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  attemptCount: 1
  attempts:
  - answeredAt: "2026-12-25T14:44:34.126575Z"
    deadline: "2026-12-25T14:44:58.944265Z"
    message: Provider t-8ws8m564 answered 201.
    number: 1
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    result: Applied
    startedAt: "2026-12-25T14:44:33.944265Z"
    token: FGXJ5DV774J7AQSV7ODPYEJZDL
    witness: Sender
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:34Z"
    message: Provider t-8ws8m564 answered 201. Quote confirmed was changed.
    observedGeneration: 1
    reason: Applied
    status: "True"
    type: Ready
  endedAt: "2026-12-25T14:44:34.202968Z"
  message: Provider t-8ws8m564 answered 201. Quote confirmed was changed.
  observedGeneration: 1
  outcome: confirmed
  parts:
  - message: Provider t-8ws8m564 answered 201.
    name: POST to t-8ws8m564
    result: Applied
  - message: Quote confirmed was changed.
    name: merge Quote confirmed
    result: Applied
  phase: CONFIRMED
  reason: Applied
  receipt:
    id: msg-1
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 1497e4b5ec6e75b565e20069f031fc0c47d5c87de02dcb083990ce2b0857bd8e
    time: "2026-12-25T14:44:34.203112Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: conflict
  namespace: t-8ws8m564
  uid: 9175453a-9392-41dd-90c6-4f1d7a561983
spec:
  closed:
    message: Quote absent does not exist.
    outcome: conflict
    phase: CONFLICT
    reason: TargetMissing
    remedy: Check the name, and make a new request for a target that exists.
  key: ag-695bde0118a39533ccbdfa86743df8f9
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:35.976865Z"
    fingerprint: sha256:77daf5be36ec92db39054a44574c3f46e863f5a1d2bc9bef42728a996f23abd6
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 2defc717-5161-4a75-91c3-16e33f61b925
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: d39003cf5619baeb03611c35d445163b8f057eff65d952f7d0e5fccba33047eb
    time: "2026-12-25T14:44:36.124416Z"
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote absent does not exist.
    observedGeneration: 1
    reason: TargetMissing
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote absent does not exist.
    observedGeneration: 1
    reason: TargetMissing
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:36.124416Z"
  message: Quote absent does not exist.
  observedGeneration: 1
  outcome: conflict
  phase: CONFLICT
  reason: TargetMissing
  remedy: Check the name, and make a new request for a target that exists.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: b939f321e5b787692ef232dc706d28887067a1e734b5319e97ded9bfb761b39c
    time: "2026-12-25T14:44:36.161697Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:35Z"
  generation: 1
  name: denied
  namespace: t-8ws8m564
  uid: c9811d85-465c-4742-a899-8d2ebcfebcd6
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  closed:
    message: 'founder-t-8ws8m564 rejected the request: Too much.'
    outcome: denied
    phase: DENIED
    reason: Rejected
    remedy: Don't ask for the same again, in any words.
  decisions:
  - approver: founder-t-8ws8m564
    comment: Too much.
    digest: sha256:6e9ab18f808693e9d576c9b772da1cc7d52c519acf6cf90619fe18d50a8f1a94
    time: "2026-12-25T14:44:34.780609Z"
    verdict: Reject
  key: ag-5e1372b778d62df4c4c911278a98ee75
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:db6499783604e8e4e79b235c4da5e85bef619494aca3cbbc180743c7d83fdb92
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:34.368154Z"
    fingerprint: sha256:4b15a1240af29757147f1571a4428bbaa172593867b27128562c44ca942b831a
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: a777d9d2-fe22-4c9e-906b-87dceb44474d
  revisions:
  - approval: denied-6e9ab18f808693e9
    number: 1
    openedAt: "2026-12-25T14:44:34Z"
    uid: 8bef509c-7895-40c9-9d40-663b7bb1fe6e
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 6730788761582e437b4d34bcc83efe1d62025f609e46af4457cf75b27d666212
    time: "2026-12-25T14:44:34.999885Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:1f12cf2fcd89f68b4133c26f4af9e938f3a1fcd5ec3ccd390f24035aa7c90e70
    digest: sha256:6e9ab18f808693e9d576c9b772da1cc7d52c519acf6cf90619fe18d50a8f1a94
    effectHash: sha256:965aca516bada7c6fcb4882b350142cbecbf55b0b3e267bb473a2ecff2a8bfd5
    expiresAt: "2072-08-12T02:44:34Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: denied
    requestUID: a777d9d2-fe22-4c9e-906b-87dceb44474d
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: denied
      role: quote
      uid: d72af8da-1611-44e9-a71b-30b9571fe2c7
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:354dd1ae9f5efbcfc1161a51eb85d42697f3749ef1d2c0d8f60dbba7a9d92b69
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: denied
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:4145ca4895d13d5f6929201ae9fbe9de1f0dc5f950436ba8ee9d6d6d287521c5
    summary: Send denied (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: 'founder-t-8ws8m564 rejected the request: Too much.'
    observedGeneration: 1
    reason: Rejected
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:35Z"
    message: 'founder-t-8ws8m564 rejected the request: Too much.'
    observedGeneration: 1
    reason: Rejected
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:34.999885Z"
  message: 'founder-t-8ws8m564 rejected the request: Too much.'
  observedGeneration: 1
  outcome: denied
  phase: DENIED
  reason: Rejected
  remedy: Don't ask for the same again, in any words.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 38d20a1b1d88cadac4b47d15a1f933b885b807f5afbd8577ef4ec1f2b738464b
    time: "2026-12-25T14:44:35.105929Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:39Z"
  generation: 1
  name: expired
  namespace: t-8ws8m564
  uid: d770f6f8-9ec9-4884-8c83-c0438ac37c4d
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: brief-t-8ws8m564
      source: Definition
  closed:
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    outcome: requires_review
    phase: EXPIRED
    reason: Expired
    remedy: Make a new request if the action is still wanted.
  key: ag-8014188b9ab5d9eb99cb648ccfcf5641
  likeness:
    arguments: sha256:9d1682aa4aa04798a56155c5489212c158b9b4e378d767fe4002b014096b8f67
    effect: sha256:5225e3d2af813ccb77aa6e09c188ef259be26fe233f33569a376d732e8cd5c61
  origin:
    action: brief-t-8ws8m564
    createdAt: "2026-12-25T14:44:36.485864Z"
    fingerprint: sha256:b9f332fc16de0d4edaa0e3e1e42b29f02eaf9d3ff5a78edf1e0288624694df6c
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 0ff2a632-e2b2-4644-ab90-b264159c7321
  revisions:
  - approval: expired-9374b8bf205e6d9f
    number: 1
    openedAt: "2026-12-25T14:44:36Z"
    uid: bd089b02-054e-4421-abb9-809b6a557790
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 79af745bad48602657008c9dd78e508ec27504a7aeb14aecfa63047ccd8de334
    time: "2026-12-25T14:44:39.021906Z"
  subject:
    action: brief-t-8ws8m564
    argumentHash: sha256:f85db90c6e414e1a9699bc46a1862db23d6aaf52afdc9bc80f86f446857d239d
    digest: sha256:9374b8bf205e6d9f11254454a554b6eba42add4dd96392fd8a95e0644552a7c7
    effectHash: sha256:19253ac786fba513174dc5977bc76b0a2f5fe668f58948d5986dad4115dfc6b4
    expiresAt: "2026-12-25T14:44:39Z"
    format: v1
    policyVersion: sha256:cfb05b8ae8179573bfe83d8f40a0506a75f3473c446e60aa986568af8e1b3a2f
    request: expired
    requestUID: 0ff2a632-e2b2-4644-ab90-b264159c7321
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: expired
      role: quote
      uid: 03da3d5a-0725-4827-a3e6-9ff9251bc408
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:c5130adac74a09402156124f69a8a79d9ac0adcaebe784bc53bf4b457a88ee16
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: expired
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:2d1f53d873c5f2f6e348ce7ea4ea267424cda5cfec659605f9dbb25fa196701e
    summary: Send expired (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    observedGeneration: 1
    reason: Expired
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:39Z"
    message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
    observedGeneration: 1
    reason: Expired
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:39.021906Z"
  message: The request expired at 2026-12-25T14:44:39Z with nothing applied.
  observedGeneration: 1
  outcome: requires_review
  phase: EXPIRED
  reason: Expired
  remedy: Make a new request if the action is still wanted.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 2b35c59aac5d07f674a812823f4ec89d284296d5cd5ccb79a111b48d2703b7c8
    time: "2026-12-25T14:44:39.039105Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: failed
  namespace: t-8ws8m564
  uid: f9dd51eb-d4ae-472d-9757-a9c1c33a8437
spec:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  dispatch:
    holds:
    - hold-da7c6f23b05271107c882b33433661e52ae6731f
    lookup:
      method: GET
      provider: t-8ws8m564
      url: http://outbox.invalid/messages?reference=ag-2e5e0f1d9e72531113ce20d4a6c3533b
    plan: withheld:v1:plan-v1:f9789a4ab19d:Vvuh427uNE0NNOB15/dzlQblUuXZanhpPCYJFVegDCw73DolZPj2tlA9YT6kDxXJw1XPr4FUloXlu0LxiX+phxocV/B0qAc4wakVFPAaJUiLg7CK6mC/xOrHmsp0CCSZVuh5KTjpdA055+xyhOPJsp2ezQcY+yH/QLhsgG1h5sBrOmwrV+Yz8yeds4OSaliB5HyFEuUq+Blwzld2Eh4MYL+KTfgUQ8nTlpA3XdAdTuB8rIHB2SMClxcGb0hO+KLIZDbOEBxrN/mpPUK2JXoxCGbMDxBOn35jNYNeAZyFgr+r3SUBWRTNpPGw06ZoMDnYNfMGTugLBdgcdRfGmDMe1WU45Dz0Hz3VKtOKbc652FOjlnbfliTQpsxG/sbU1jXKjIT7l3K3VYltAdcGKGpSKgsh2rEmd785THQ1Kq9d43t12Km0Trja20aJkGkvbNGGp/dSrXwlb7V6VB56A+v4hB9mTaTu26IKpgMi417JSAnzEwMEUeh9icLiZga2o1FvsfxpyAHTAXcz8TEybewiS0oEM9i65f/iZS1FCXDkUAcHEzRLA+Aew/QUPx9AJBH46E288zP4bBn4feHsYheF+tgHTanE/17B//JlQRlDwfUHlZSUpsud8kLA0kkFDu/hcDhf0rITauC42F7Zqa+8jChzfR5DiObBEZWSCNCeXq0If9sXwf9OEyHLO0IHvzLMc7JVEHKjJ52dfUK67c85g77+179Q1pP1kRA5MJRvUdnyhm3oHgB8BsuIqP5urNnaCpEt0ecy6jKPlccb2ddBSjc4HOJefS57F1YKKX1pQxteZe0ypkRPIp3PStBDEz53HkSi6BcCBH//wk8W2alZ7ZeEYJhbNYZjnW8fwbfvwM9doASap8bibg0RTp3B4wDPcDkUHcHTg0KHWD5wmZwFdQ1l0hk048fJcL4/v1qLZwpF9xSWxbe/tFNAAW895MMqBthSJ8tCWDyVebiMmfqn9a1PU8pHoMg+aZWXT75we1/2nWDRxJuT+zn1yB+lSo8swxd3CRTr/Q2VioxZ6G8ZhFrvdcYF0RIH0DTbvGf+HH+t+41LIjnrMF9edn3ktGp5Fq6sb/w/Tx8fEHbCVb8upeIR3ZhtHTsnIvI5YkXHT6z9B2x8jFATatjkV7axKnrZk2B6UBZm1Yh0iP64H8rRHRNi7Vpw5jPW/pQ1DUBFA3rLv2E91tnTVnPpN0uygtDiaF6kR16LX6mIW5wK3qlHo+e4OC/pAJ6DO2GovAyb9o1T3fFLB8cVOAGk6ulUYbFPhvQiJA
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    settleAfter: 1s
  key: ag-2e5e0f1d9e72531113ce20d4a6c3533b
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:ae97a1f808b940ddbc77c37f1cb42633530fe45448abf0bbc1ce93a39ad53c63
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:36.651525Z"
    fingerprint: sha256:331d89c42954a633aebd30707ba9a8f8af8a186af00baa17b9fbc8e892fe2613
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: d6d37679-95b4-4933-a562-b73e72e8b393
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 6a5c20c16ab36ff13d7e3b46ccec0d0011ad6ede2c1b2a5cc8c8587a2be2cf39
    time: "2026-12-25T14:44:36.923000Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:f7abcf7dfaeea651d9327be38ac1b2015a19bea8cc8c4baf9efde286473942e7
    digest: sha256:f0e794284df614aceaf7fff335fe791db982b90acf796f15b22bf69b7ef5931c
    effectHash: sha256:25ead615e9335b136de272bacc85c0951fa081e88a61ba6e3a4519b6bf5b513d
    expiresAt: "2072-08-12T02:44:36Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: failed
    requestUID: d6d37679-95b4-4933-a562-b73e72e8b393
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 0
    targets:
    - kind: Quote
      name: failed
      role: quote
      uid: 7ee28dbd-7182-4cab-b121-1146c1395fae
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:ab2ce1b07adf7bc21962e703d1b61dbf0d56f78380ff04f7f273abd8ac617532
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: failed
        type: merge
      http:
        json:
          amountCents: 100
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:3e6f2e5e681b71a9de70ad33d5ff429802eb00b01b7b6eee3a9d6221f8ff49ca
    summary: Send failed (100 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  attemptCount: 1
  attempts:
  - answeredAt: "2026-12-25T14:44:37.049076Z"
    deadline: "2026-12-25T14:45:01.751171Z"
    message: Provider t-8ws8m564 answered 400.
    number: 1
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    result: Rejected
    startedAt: "2026-12-25T14:44:36.751171Z"
    token: 4KX6K35OMGRJYFEVUHFVBR4GYZ
    witness: Sender
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Nothing was applied. Provider t-8ws8m564 answered 400.
    observedGeneration: 1
    reason: ProviderRejected
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: Nothing was applied. Provider t-8ws8m564 answered 400.
    observedGeneration: 1
    reason: ProviderRejected
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:37.049100Z"
  message: Nothing was applied. Provider t-8ws8m564 answered 400.
  observedGeneration: 1
  outcome: failed
  parts:
  - message: Provider t-8ws8m564 answered 400.
    name: POST to t-8ws8m564
    result: Rejected
  - name: merge Quote failed
    result: NotApplied
  phase: FAILED
  reason: ProviderRejected
  remedy: Remove the cause, then make a new request under a new name.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 5fd211182b9a613648c6f797d38f011f2ad4e85a26b0a3fd4e4617e623463142
    time: "2026-12-25T14:44:37.049210Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:37Z"
  generation: 1
  name: partial
  namespace: t-8ws8m564
  uid: cf817354-97e1-47b2-8b89-e3c6b9ca7d45
spec:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  dispatch:
    holds:
    - hold-fdeec19295d1ad9c81261994f4f73ccd588cad5a
    lookup:
      method: GET
      provider: t-8ws8m564
      url: http://outbox.invalid/messages?reference=ag-7635f82d9d37e8c6539b3265f07e38e1
    plan: withheld:v1:plan-v1:f9789a4ab19d:6taHwOO08MnlJdptZ7rPVXTFGEoBi6WdhtA/HSioxT+YOoDFmfcc5s5wzNrTuQF+Cc02ET0T1QcEi2yNyMrPxqntFQoRrvLtaHgZBvxd6nkaeDPiqwnzrpnp7VUseNV7CCNINyz4lsm8rOXjl0djGSG/1Vbc9qz9/TRZ8fXqcbOD5qURfWX8w2oeaHkslpL386XHC5oDjYR4SS01y9xzr83mZD884hm07ef7dj/vtyditZnky6YqZj2pRoGQo2c/nxEOkbK+MlkBc9reW/gqv0xdlGZjm6VOvtp9xut3n4IvS3CzAsCLdSFfCVhJsDw9zPyXK9auRhb52ezd38LAhhCoVy7KYN97Y8elQy/YRnqCNeMHiiEuZcoPMJl4T+HZXXffTEInDH6f5A+Up4TdVLQOadD8ZAdKLfOPN9AIPj5fMJdUOX7IIMRyKfjXqKvZMOxjQxKbpoUKrFVzxv8nMTr2gBky3Uon4NQVbVP0GVrtiqnNlW/JLUoC2zFgSboGaKf2eACMMdZ1xKtCZCUu8BwRoMefFdnm27Et+XLOnznQUViAkjNykFN/Dc97fa/dp7HM32wSGiXoHMzjvb0jHdjzYCeNg5P2IhGR82J6Aomlv/fCFxKCcdYsmf6287cCaasfBjwBrn9mgv3PqQa62Y+b9f+o5T1LKFre6NOqvKcwmQeNd7ZsEZGwWr73E2/i9pYU4ACtIxiBmKB9D58UHFhqIpB13g4Uvn+J7/9dcynRN5L0ZXxUpXdosScL6GP2NNFhZKevwDNMuc89JnBdK94s3GrrEjYnvAtrX1JYZTQ/g3QCfp+rBPOaGXXVpnK/28NGHHQWSGszBbTxdZRyMN1BSdT4mXNNuDe1aguBBlkKME5ujkkt2XlkDXsHTFc7VZPrdZusMnqvvqHNlMb0aVbXSIjVY8TEOK/OTEhu41oUcTexwfYwZv3R93lqWQ5oLJsnC24TvcYgldGwb/Ys0kbKK/akEdLLtLZJ/bz5lyGYKW9w0F7mfZSyLXboA+er1EOJPK0wSvsG/qu7Eb0HwLWXprwfLDa68u+ieHbgqS1RdoqlPki0uV8DZzAH51+VGKdhAjTB1zOM+uuQJijlg/a2uE4GS2aeeJnDevVOu/kEm3PDI3e4NO5fXDeXo8frYfzH1iL56wLkjLx38Ukg6byZLnhU3w2jFZZ39+CWph0rB5X2LO+C4sdQf//plOxwz8ddH8jjg7/KREhbwSzasbxQg3zQXm80RIRHCac3dUxqsKu7Onb5oyzy6K+oLjV6YR46O+UAvA
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    settleAfter: 1s
  key: ag-7635f82d9d37e8c6539b3265f07e38e1
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:483c4e0f53dc7709b98558f61e5bb0d11e2fcffa1579049a72b73d14cd0de78c
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:37.291962Z"
    fingerprint: sha256:b77de4fb44fe95ff226d37c90651287621dea16f8b5b2696e4ea444263e79335
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: fb7477cc-c5e2-4cdb-bcc7-018d8d075297
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: eec1dc58d58a15ae20479688da89c3886b870f69f1bfd252393d235d2b86ada3
    time: "2026-12-25T14:44:37.419671Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:5ba540d8961b6aa12d00db00d9b0cd191afc881c370baaf0d8e24a67c13a16de
    digest: sha256:98b9ccf9fb8cba66c2d7687a4a1af91756c5729c460ca982ad3a4bbdb554e76d
    effectHash: sha256:9f37d128b686a67cfee2c7c173b3251600130e51eab54e6e54229ef51ed8bac1
    expiresAt: "2072-08-12T02:44:37Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: partial
    requestUID: fb7477cc-c5e2-4cdb-bcc7-018d8d075297
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 0
    targets:
    - kind: Quote
      name: partial
      role: quote
      uid: 91c94b46-3144-41d7-8205-87f5d2fd289a
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:50e0ea0cdce98fea2617a26e7aca68b57f655601df6179a364b4e078f00e2f31
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: partial
        type: merge
      http:
        json:
          amountCents: 100
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:c23f177abb10fcd44ebb2bc8b9321e096995ef3016a512d4150af3af4a7eb5e6
    summary: Send partial (100 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  attemptCount: 1
  attempts:
  - answeredAt: "2026-12-25T14:44:37.638856Z"
    deadline: "2026-12-25T14:45:02.328163Z"
    message: Provider t-8ws8m564 answered 201.
    number: 1
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    result: Applied
    startedAt: "2026-12-25T14:44:37.328163Z"
    token: VXZC6LZFAIM2XN5KYSIMOUYXYJ
    witness: Sender
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: '1 of 2 parts were applied, but not merge Quote partial: Quote partial
      changed from version 1 to 2.'
    observedGeneration: 1
    reason: PartlyApplied
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:37Z"
    message: '1 of 2 parts were applied, but not merge Quote partial: Quote partial
      changed from version 1 to 2.'
    observedGeneration: 1
    reason: PartlyApplied
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:37.777193Z"
  message: '1 of 2 parts were applied, but not merge Quote partial: Quote partial
    changed from version 1 to 2.'
  observedGeneration: 1
  outcome: partial
  parts:
  - message: Provider t-8ws8m564 answered 201.
    name: POST to t-8ws8m564
    result: Applied
  - message: Quote partial changed from version 1 to 2.
    name: merge Quote partial
    result: Rejected
  phase: PARTIAL
  reason: PartlyApplied
  receipt:
    id: msg-2
  remedy: Don't repeat the action. A person must finish what status.parts lists, then
    run `kubectl actiongate resolve` to free the targets.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: 3de6b7498bb2be51f0b79fdbabb79b7efb81289edc290872cb332df766867ca6
    time: "2026-12-25T14:44:37.777604Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: sending
  namespace: t-8ws8m564
  uid: 7752394b-3056-4510-8120-2b2fcde22422
spec:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  dispatch:
    holds:
    - hold-81e7e85e97cb05d4d6bc0b57f27a174517f6c87d
    lookup:
      method: GET
      provider: t-8ws8m564
      url: http://outbox.invalid/messages?reference=ag-fbd4800d02210bdf414647372f68f737
    plan: withheld:v1:plan-v1:f9789a4ab19d:wDygyuZY+D0A7MjWW3E/gjrIS5LsgUKvlbk84xQin3iXSWztm8ZX97pnekF+r8QMMFMHK2/y/9jlPUpa/Y/a9z6YKW/6QQYpnpRmYaowsJwYnjwfI74hDllem240nlagLn/15Xha6aCn5kfBGef3l0hOf+wMwxJdzG3nSQZ3F+KPS/y/pg8IISB9V+ZNpNng7j0akz7SjpApPxZeMuguVp+hb2cahkUuRlAXoap0fonVaysqb6Pelq/SorI54BkjxqW9FJDFslYr9RGYsk6udgcmbiLZsiAhcwuW+hlS8hqToZ656bQci6cSTY4Rdoki2F9Hch2xJD21j/aivwF7LfourMzQ+mS79auo7UHxHIDTcFqhwwIFvanI1EvFLegbj0VFogub7INuYGih8QxINlUdiRNkjNNMFdV8c2e0fQOsYGz50wTOGkkENjUEdUFCQunJ2y7MQqxWKwFMnByMvVtN0El/fQN82vH5FS1unjAZPZxo0/T+FogM9VoQMsFIWMdQjWTQLTxOgIk2PzZCMJyFRuKAuf+tqrSEg7LF4JN+qZ/gK39iA6aN80d7HEc9HE1IO1xcqQDhZFEgdA1FkZfMvpq/TD1FMo6Ii4PhmOpeFnD6Z+JX/Qvhp9Q1coS1orVEhWlG84GC5vgSSkFgVamgkOVqFqfTrqINMh606X75/px1fR6oNmf2YoRD7QnlHi05C2pNE00xF7YXcbke3kakd0DsSJs5ktgopFt5/AuRYhQNISr+7HkSvEI0rR9jL/uVOZCMeLJ4v+uCZhH0L9N8HSSqSm9etRq6WxHK9hHWfBTqUcnOggP2rpUN5SCtbF8AqHSybLwgxtrwSjnfiTlRtmAgUToeh1TEaelXrluvJgpq06L36HfLtqZ2vBhHgXwKsmzu/D6Izvj7eRDpHIW5+IZ4hjqTRssG2nL9HmDjZADYADXp2AlSp9VYuFtqrsDc0cHg6lUOiw/R3On9LeWuoNCahqr5lSD8/9PJOlXozITmVZOQvdoi42Q6Sbf4IFmlmCvx8cm/Cne+UwRaag3DlVGektPgY2vgzDpPE3K7/mIXwBh8RxKnZZvEuq5vbXQVCShct6qwCK8wRToSOxT+BfHkxkz0dLtuSJcoRY8fmepdvYtXEJccsN1pr+yyc6aGr6yI/nl8IGQgFgwUxXe2SYwtlMaRWOXILCpkip6g+0tX9rF+6YjHzY26Zmgqtc819D/Bi5Nrz3Y2qVRCsAQa7SRHrxZ6SOlyMxyzld0zlGmbbKKf0i9ADvGATSPs10U4FlXDZQ
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    settleAfter: 1s
  key: ag-fbd4800d02210bdf414647372f68f737
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:98c0391b961031d2e197084dc43ea18d0d03b42004372da59f7a3614c6cb8958
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:40.384903Z"
    fingerprint: sha256:1d2681ee4ddc34fcabb65124cefcd13ecfd446cb8231ab97d9dcdcbccb736681
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: acf1ab8e-51a5-4e1c-9be8-21cabd3994f0
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: cc7db104f7ae293d85c20dfdd4f62c4facfc9afd81c6c62672c153368b22d1e1
    time: "2026-12-25T14:44:40.440846Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:51c53818d3fbd67ec78513ccc6a978e52f23ddf600a5911f723009631ad39657
    digest: sha256:9ea7348394f0e9b737125110c64fc1ed2078491ded1859dee6229476f84126bd
    effectHash: sha256:359ca2b205da8169c1e82cd0d37687c06e2070c52e87c402d37914766bc848cb
    expiresAt: "2072-08-12T02:44:40Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: sending
    requestUID: acf1ab8e-51a5-4e1c-9be8-21cabd3994f0
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 0
    targets:
    - kind: Quote
      name: sending
      role: quote
      uid: d14bdb0d-4036-4641-b962-73907289281a
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:1ebb94ba1c034e1c273811fb942d4c081a4fbf2586250f5b77c3ba2717d8b83e
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: sending
        type: merge
      http:
        json:
          amountCents: 100
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:ca4862adc94d121d313dd35e51c364a6b20314197098531d90a54f094d2cea37
    summary: Send sending (100 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  attemptCount: 1
  attempts:
  - deadline: "2026-12-25T14:45:05.407621Z"
    number: 1
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    result: Unknown
    startedAt: "2026-12-25T14:44:40.407621Z"
    token: BTQIENDDW5AA4LRFH357FIM5CB
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'Under way: POST to t-8ws8m564.'
    observedGeneration: 1
    reason: Sending
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'Under way: POST to t-8ws8m564.'
    observedGeneration: 1
    reason: Sending
    status: "True"
    type: Reconciling
  message: 'Under way: POST to t-8ws8m564.'
  observedGeneration: 1
  parts:
  - name: POST to t-8ws8m564
    result: Unknown
  - name: merge Quote sending
  phase: DISPATCHED
  reason: Sending
  remedy: Wait. Don't make the request again under another name.
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:36Z"
  generation: 1
  name: stale
  namespace: t-8ws8m564
  uid: ea57f11f-bd16-47a9-85e0-c71a93733632
spec:
  authority:
    approvals: 1
    level: Review
    rules:
    - level: Review
      owner: send-quote-t-8ws8m564
      source: Definition
  closed:
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    outcome: requires_review
    phase: STALE
    reason: PreconditionFailed
    remedy: Create a new draft.
  key: ag-80d26401838094ed9a9c9064b7c24d03
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:2a7632b02272bd10ac9703efe46516d527452e6282c63ff3a9c36622554fffd7
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:35.524321Z"
    fingerprint: sha256:b104ddafe7fb9c789c99b0b2c3ec2aa2622690ce95fe3bd066145111ce021a8a
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 2d3d39af-dbce-4fec-b78c-776ac54aba14
  revisions:
  - approval: stale-d8ba8f0a5b9c06d9
    number: 1
    openedAt: "2026-12-25T14:44:35Z"
    uid: a7c8120f-6525-4790-aec9-6c0166b6aea9
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: a32910e8832583396433765f163bca0a29b6b89797fe9bf0c6e153b535b84c1a
    time: "2026-12-25T14:44:36.004949Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:96e7facb4d49ccc1b79beb9ca787f6644b9bcd0ec6b6c31d5677542449cf6a59
    digest: sha256:d8ba8f0a5b9c06d9e78e79dd89414ad462df169ad19b50a08b1b370e73f0c7fc
    effectHash: sha256:2573faac285897e5400865dbc01ce5964109e41b35d97388b5dd1cf5eb99ce51
    expiresAt: "2072-08-12T02:44:35Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: stale
    requestUID: 2d3d39af-dbce-4fec-b78c-776ac54aba14
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 1
    targets:
    - kind: Quote
      name: stale
      role: quote
      uid: ec98a2f8-4036-401c-abf6-112d44dced6e
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:428e590c8690fb866d915a14e7ac715280e8b05a9c86975f6bbfeb90bdbb032d
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: stale
        type: merge
      http:
        json:
          amountCents: 600000
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:f31399f4bb6bd6ee9220bc39911b80e50c869b4d8121432bf7fcdf6e9c9ada64
    summary: Send stale (600000 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    observedGeneration: 1
    reason: PreconditionFailed
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:36Z"
    message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
      quote-is-draft)
    observedGeneration: 1
    reason: PreconditionFailed
    status: "True"
    type: Stalled
  endedAt: "2026-12-25T14:44:36.004949Z"
  message: Quote stale changed from version 1 to 2. The quote is already Sent. (precondition
    quote-is-draft)
  observedGeneration: 1
  outcome: requires_review
  phase: STALE
  reason: PreconditionFailed
  remedy: Create a new draft.
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: bc2c8403d3a714fe04f5a64ccf9126c3675f9409cea6892af754adc57c1db9d9
    time: "2026-12-25T14:44:36.064210Z"
---
apiVersion: actiongate.dev/v1alpha1
kind: Operation
metadata:
  creationTimestamp: "2026-12-25T14:44:40Z"
  generation: 1
  name: unknown
  namespace: t-8ws8m564
  uid: f8eba05b-f53b-412c-bfa4-6ae13f1f1f59
spec:
  authority:
    level: Autonomous
    rules:
    - level: Autonomous
      name: small-quote
      owner: send-quote-t-8ws8m564
      source: Definition
  dispatch:
    holds:
    - hold-bd5cbaf514f3bedde10ac99b13843a54adcda35e
    lookup:
      method: GET
      provider: t-8ws8m564
      url: http://outbox.invalid/messages?reference=ag-15e75d4e38aaf6e300d5d1fa1af273b7
    plan: withheld:v1:plan-v1:f9789a4ab19d:9HydoQepJKDbM8X9ieu040oIEzzfCRukhMaVGUjPLvu9eI5iT9bHfA41J5uhru2x0iu9X/tLdf89fszZ/Xp9zqSeDEb5cUIKGo+Gnzzy7tL6bdsmGouLEyX+A9t/vyd5NOd2hdr1FUf+tu56Yof9PCGZrRqTu1VdZi+kSnCH3eawkwAXlYHTTEndULU49y6CWpUjF2sr1eGTc/RXypM67Vr3y+BEiUQK98fMDncLowXGgsuZgKQln+0JeULt/odeZH7KkaAJXueSW2KtuWetnfflS1O4KW1VBvQgVaNp9+ICxlzuTCk+z/n4Uo+QztV0ix1cFIThWHUbQA6+wZZADauRnKkJW2fy6hF1m07DMCmJGAz3Du6rp+Nr2nX3MpFbOIgtOlUKKzZY+Wy4K/+eSWuwJrULyncZDbf+vWUAgwImyKInVu96S5x1WoMLSGg1Q2e+ols+0ca114IiNIwdepJJZ6zfznmGov6kcZkelUJWiy8s0ijpB61MOSNl+Ys2FKTh+lbSi9om/w+sPCUmxB3qXPuEydH51zLrRW5nPG5z0aoJjMESXQuijyYgwYwi8hJA0tfy3O3QF9jzu4BjPC4O5SbnwpKfjbfQ3nxbupIJMu+FYZgLScig55NCM8DTHWV4WnZdMWY5XSJF35BlWykEzQsjgyHIARPxs419YjcYOVXZr2HzGQvvaaiBdFo7c7NCrBirjEe7jgCgKyAKrMjmHzysgoOZkpOO233R0mM1FIl9COECtSZ/Li26peYYUoFFwXsSIaJ+45cI3292DPcUfZtuDEJst1EKmscgyIIpGbh3rkiBnHatZ4HDgG5J8GxjHwbdr7wNfMB9Nq2BGBMV5vY3WD7Ve738OvBPU7my2uwEvk1SNeIC+3k5cPUUrxADCUpk41HLik5TFV+NSZgTbYt5ht74kHFXCsMnNvGcAs6aKzhioVEBILblF6yD8v6Oj2Dhj82GhNJUEakqhF54Ck+qOS7K69Ufxi+uDMts7wO4Vi2PCD8NYkdNAtOKOsWRLeAPYLbgZio/J4NHBd/A+RwUbFn5xwRjlCUH0a0o++sXaqP3cOQ6TKPuL5Zm4NTdXEUic95LeorwnvifoovbfdzG79wsPXCHCNjZvHNgame+KKXurjc7YD4NAGDwlVCMcOow+bNLvn1EudPwjoIUBbxTAasktVAHWieXmkqkN6IhYtxM2h8DWYyNkH5cviLw8WkSIp1Gyx7Oo1lTAxaVGpfdwrl7QDlD45e7MZ6tKAadyvjIGcOOv7XQbmL9cb/2SVmgHQ
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    settleAfter: 1s
  key: ag-15e75d4e38aaf6e300d5d1fa1af273b7
  likeness:
    arguments: sha256:f35d9ce8a1f2ad15eab3356993ba3c7b28544133f5dc2a108c886b5e66043ab9
    effect: sha256:646b33af4af8427be238014584191f334977c63915e7187d71a43c2fedcd0429
  origin:
    action: send-quote-t-8ws8m564
    createdAt: "2026-12-25T14:44:40.060894Z"
    fingerprint: sha256:a59d79831f8194e6367ccb812b29ae981808f19b6e66d68dca847ea1d31dfcb3
    principal:
      groups:
      - system:serviceaccounts
      - system:serviceaccounts:t-8ws8m564
      - system:authenticated
      uid: 5323417c-5178-45d0-8ad9-5d542882ee77
      username: system:serviceaccount:t-8ws8m564:sales-agent
    uid: 189d773c-8491-4d78-acd3-3a53d4ea960a
  seal:
    format: v1
    keyID: f9789a4ab19d
    mac: e0f4975a2de0de60c839d5432dd504ba93a509c3a218ed03dbbf8ab220c4b275
    time: "2026-12-25T14:44:40.135699Z"
  subject:
    action: send-quote-t-8ws8m564
    argumentHash: sha256:db22e0d76a89770fa64c39d63b823e271357ead7510057eefaf99f1dea69d0c7
    digest: sha256:20cda65cf788a3d3a7c4dc801aec4313d8b8f61d499b121075783bfc173a9ad8
    effectHash: sha256:54d1c1ab5d0411ff46a1f8ecd74300f825fd1ccc2b2b6400f8c4387a4b4432c8
    expiresAt: "2072-08-12T02:44:40Z"
    format: v1
    policyVersion: sha256:882f48c87539cc6f6abda0434c950a29428bfdbe9d784f19fa3c07549fdc6c1b
    request: unknown
    requestUID: 189d773c-8491-4d78-acd3-3a53d4ea960a
    requester: system:serviceaccount:t-8ws8m564:sales-agent
    revision: 0
    targets:
    - kind: Quote
      name: unknown
      role: quote
      uid: c9c2a71b-877e-4145-a443-a9546a69bcbc
      version: "1"
    tenant: t-8ws8m564
    viewHash: sha256:d2fa36740833ddbae6ef843872cb0b9160908887c15649d6691dd80335bd4271
  view:
    arguments:
      message: Here is the revised quote that we discussed.
      subject: '[REDACTED]'
    effect:
      changes:
      - apiVersion: demo.actiongate.dev/v1
        body:
          spec:
            state: Sent
        kind: Quote
        name: unknown
        type: merge
      http:
        json:
          amountCents: 100
          reference: ag-placeholder-for-operation-key-00
          subject: '[REDACTED]'
          text: Here is the revised quote that we discussed.
          to: buyer@acme.example
        method: POST
        provider: t-8ws8m564
        url: http://outbox.invalid/messages
      withheldMAC: hmac-sha256:3fc15a0c2edc2d534b1a00bef8686557b2cb3b011ee743f2bbd432651bc21aec
    summary: Send unknown (100 cents) to buyer@acme.example
    withheld:
    - cause: Schema
      path: /subject
status:
  attemptCount: 1
  attempts:
  - answeredAt: "2026-12-25T14:44:40.169304Z"
    deadline: "2026-12-25T14:45:05.089434Z"
    message: 'Provider t-8ws8m564 gave no answer: EOF.'
    number: 1
    provider:
      hash: sha256:3f0edda9a5f2b45319017f7fb0e6f74384711bd3a41869e29717a6712edede65
      name: t-8ws8m564
      uid: 51a5d7b5-4f84-4a1a-a2b2-917208aa192b
    result: Unknown
    retryAt: "2026-12-25T14:44:41.169304Z"
    startedAt: "2026-12-25T14:44:40.089434Z"
    token: ZWO57TKRTVFGNQHR56MPCQDW5U
    witness: Sender
  conditions:
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'It is not known whether POST to t-8ws8m564 was applied. Provider t-8ws8m564
      gave no answer: EOF.'
    observedGeneration: 1
    reason: NoEvidence
    status: "False"
    type: Ready
  - lastTransitionTime: "2026-12-25T14:44:40Z"
    message: 'It is not known whether POST to t-8ws8m564 was applied. Provider t-8ws8m564
      gave no answer: EOF.'
    observedGeneration: 1
    reason: NoEvidence
    status: "True"
    type: Reconciling
  message: 'It is not known whether POST to t-8ws8m564 was applied. Provider t-8ws8m564
    gave no answer: EOF.'
  observedGeneration: 1
  outcome: unknown_effect
  parts:
  - message: 'Provider t-8ws8m564 gave no answer: EOF.'
    name: POST to t-8ws8m564
    result: Unknown
  - name: merge Quote unknown
  phase: OUTCOME_UNKNOWN
  reason: NoEvidence
  remedy: Don't repeat the action, and don't report it as done or as failed. Wait
    for evidence; a person can check at the provider and run `kubectl actiongate resolve`.
