# Changes to the cluster itself. They need no Provider: the operator makes them with the rights granted here.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: actiongate-workloads}
rules:
- {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, patch]}
- {apiGroups: [batch], resources: [cronjobs], verbs: [get, list, watch, patch]}
- {apiGroups: [batch], resources: [jobs], verbs: [get, create]}
- {apiGroups: [""], resources: [pods], verbs: [get, list, watch, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: actiongate-workloads}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-workloads}
subjects:
- {kind: ServiceAccount, name: actiongate, namespace: actiongate-system}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: scale-deployment
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Set the number of a Deployment's replicas.
  impact: Write
  arguments:
    type: object
    required: [replicas]
    properties:
      replicas: {type: integer, minimum: 0, maximum: 100}
  targets:
  - role: deployment
    kubernetes: {apiVersion: apps/v1, kind: Deployment}
    # An autoscaler raises the generation all day. Only a new Pod template should void an approval.
    version: target.spec.template
  authority:
    level: Review
    rules:
    - {name: usual-range, when: args.replicas >= 2 && args.replicas <= 10, level: Autonomous}
  expiresAfter: 1h
  summary: Scale ${targets.deployment.metadata.name} to ${args.replicas}
  effect:
    changes:
    - target: deployment
      merge:
        spec: {replicas: "${args.replicas}"}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: restart-deployment
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Replace a Deployment's Pods in a rolling update.
  impact: Write
  targets:
  - role: deployment
    kubernetes: {apiVersion: apps/v1, kind: Deployment}
    version: target.spec.template
  authority:
    level: Review
    # A person may approve restarts ahead, as grant.yaml does.
    grants: {maxDuration: 8h, maxUses: 20}
  expiresAfter: 1h
  summary: Restart ${targets.deployment.metadata.name}
  effect:
    changes:
    - target: deployment
      strategic:
        spec:
          template:
            metadata:
              # Effects have no clock. The key is just as new each time.
              annotations: {example.com/restarted-by: "${operation.key}"}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: suspend-cronjobs
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Stop CronJobs from starting new runs.
  impact: Write
  targets:
  - role: cronJobs
    kubernetes: {apiVersion: batch/v1, kind: CronJob}
    many: true   # all are dry-run before the first is changed
  authority:
    level: Review
  expiresAfter: 1h
  summary: Suspend ${size(targets.cronJobs)} CronJobs
  effect:
    changes:
    - target: cronJobs
      merge:
        spec: {suspend: true}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: delete-pod
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Delete a Pod.
  impact: Destructive
  targets:
  - role: pod
    kubernetes: {apiVersion: v1, kind: Pod}
    version: target.metadata.uid   # this very Pod, however its status changes
  authority:
    level: Review
    rules:
    - name: will-be-replaced
      when: targets.pod.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'ReplicaSet')
      level: Notify
  expiresAfter: 1h
  summary: Delete Pod ${targets.pod.metadata.name}
  effect:
    changes:
    - {target: pod, delete: true}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: rebuild-index
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Run a Job that rebuilds a search index.
  impact: Write
  arguments:
    type: object
    required: [index]
    properties:
      index: {type: string, enum: [products, articles]}
  authority:
    level: Autonomous
  expiresAfter: 1h
  summary: Rebuild the ${args.index} index
  effect:
    changes:
    # The Job is named after the operation's key. The agent picks the index, and nothing else.
    - create:
        apiVersion: batch/v1
        kind: Job
        spec:
          ttlSecondsAfterFinished: 86400
          template:
            spec:
              restartPolicy: Never
              automountServiceAccountToken: false
              containers:
              - {name: rebuild, image: "registry.example/indexer:1.4", args: ["${args.index}"]}
