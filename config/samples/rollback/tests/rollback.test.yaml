# Run with: kubectl actiongate test config/samples/rollback
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, uid: web, annotations: {deployment.kubernetes.io/revision: "10"}}
  spec:
    template:
      spec: {containers: [{name: web, image: "web:2"}]}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-7d4b9c
    annotations: {deployment.kubernetes.io/revision: "9"}
    ownerReferences: [{uid: web}]
  spec:
    template:
      metadata: {labels: {app: web, pod-template-hash: 7d4b9c}}
      spec: {containers: [{name: web, image: "web:1"}]}
cases:
- name: a person sees the whole template that comes back
  request: &undo
    action: roll-back-deployment
    targets: [{role: deployment, name: web}, {role: revision, name: web-7d4b9c}]
  expect:
    level: Review
    summary: Roll web back to revision 9, from web:2 to web:1
    effect:
      changes:
      - name: web
        body:
          spec:
            template:
              $patch: replace
              metadata: {labels: {app: web}}
              spec: {containers: [{image: "web:1"}]}

- name: another Deployment's template can't be brought in
  objects:
  - {kind: ReplicaSet, metadata: {name: web-7d4b9c, ownerReferences: [{uid: billing}]}}
  request: *undo
  expect: {outcome: denied, precondition: own-revision}

- name: the current revision is no rollback
  objects:
  - {kind: Deployment, metadata: {name: web, annotations: {deployment.kubernetes.io/revision: "9"}}}
  request: *undo
  expect: {outcome: conflict, precondition: earlier-revision}

- name: a paused Deployment is left alone
  objects:
  - {kind: Deployment, metadata: {name: web}, spec: {paused: true}}
  request: *undo
  expect: {outcome: conflict, precondition: not-paused}
