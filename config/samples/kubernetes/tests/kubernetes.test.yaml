# Run with: kubectl actiongate test config/samples/kubernetes
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
cases:
- name: scaling within the usual range runs at once
  request: {action: scale-deployment, targets: [{name: web}], arguments: {replicas: 10}}
  expect:
    level: Autonomous
    effect:
      changes:
      - {type: merge, kind: Deployment, name: web, body: {spec: {replicas: 10}}}

- name: scaling to zero needs a person
  request: {action: scale-deployment, targets: [{name: web}], arguments: {replicas: 0}}
  expect: {level: Review}

- name: a restart needs a person
  request: &restart {action: restart-deployment, targets: [{name: web}]}
  expect:
    level: Review
    effect:
      changes: [{type: strategic, name: web}]

- name: the example grant stands for that person
  principal: &granted {username: "system:serviceaccount:studio:sales-agent"}
  request: *restart
  expect: {outcome: allowed, grant: web-restarts}

- name: until its uses are spent
  principal: *granted
  objects:
  - {kind: ActionGrant, metadata: {name: web-restarts}, status: {used: 5}}
  request: *restart
  expect: {outcome: requires_review}

- name: each CronJob is suspended
  objects:
  - {apiVersion: batch/v1, kind: CronJob, metadata: {name: backup}}
  request: {action: suspend-cronjobs, targets: [{name: backup}, {name: report}]}
  expect:
    level: Review
    effect:
      changes:
      - {name: backup, body: {spec: {suspend: true}}}
      - {name: report, body: {spec: {suspend: true}}}

- name: deleting a Pod that nothing replaces needs a person
  request: &delete {action: delete-pod, targets: [{name: stray}]}
  expect: {level: Review}

- name: a ReplicaSet's Pod is deleted at once, and people are told
  objects:
  - kind: Pod
    metadata:
      name: stray
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-1, uid: web-1}]
  request: *delete
  expect: {outcome: allowed, level: Notify}

- name: another tenant doesn't see the Pod
  tenant: rival
  request: *delete
  expect: {outcome: conflict, reason: TargetMissing, message: Pod stray}

- name: the agent picks the index, and nothing else of the Job
  request: {action: rebuild-index, arguments: {index: products}}
  expect:
    level: Autonomous
    effect:
      changes:
      - type: create
        kind: Job
        body: {spec: {template: {spec: {containers: [{args: [products]}]}}}}
