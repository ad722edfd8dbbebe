# Rolls a Deployment back, as `kubectl rollout undo --to-revision` does. The agent names the ReplicaSet of the revision.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: actiongate-rollbacks}
rules:
- {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, patch]}
- {apiGroups: [apps], resources: [replicasets], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: actiongate-rollbacks}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: actiongate-rollbacks}
subjects:
- {kind: ServiceAccount, name: actiongate, namespace: actiongate-system}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: roll-back-deployment
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Give a Deployment the Pod template of one of its earlier revisions.
  impact: Write
  # A change to either template voids an approval. Scaling doesn't.
  targets:
  - role: deployment
    kubernetes: {apiVersion: apps/v1, kind: Deployment}
    version: target.spec.template
  - role: revision
    description: The ReplicaSet of the revision to go back to.
    kubernetes: {apiVersion: apps/v1, kind: ReplicaSet}
    version: target.spec.template
  preconditions:
  - name: own-revision
    require: >-
      targets.revision.metadata.?ownerReferences.orValue([]).exists(owner, owner.uid == targets.deployment.metadata.uid)
    message: ReplicaSet ${targets.revision.metadata.name} is not one of this Deployment's.
    remedy: Name a ReplicaSet that the Deployment owns.
  - name: earlier-revision
    require: >-
      int(targets.revision.metadata.annotations['deployment.kubernetes.io/revision']) <
      int(targets.deployment.metadata.annotations['deployment.kubernetes.io/revision'])
    outcome: conflict
    message: The Deployment is at that revision already.
    remedy: Name the ReplicaSet of an earlier one.
  - name: not-paused
    require: "!targets.deployment.spec.?paused.orValue(false)"
    outcome: conflict
    message: The Deployment is paused, so no Pod would be replaced.
    remedy: Ask its owner to resume it.
  authority:
    level: Review
  expiresAfter: 1h
  summary: >-
    Roll ${targets.deployment.metadata.name} back
    to revision ${targets.revision.metadata.annotations['deployment.kubernetes.io/revision']},
    from ${targets.deployment.spec.template.spec.containers.map(c, c.image).join(', ')}
    to ${targets.revision.spec.template.spec.containers.map(c, c.image).join(', ')}
  effect:
    changes:
    - target: deployment
      strategic:
        spec:
          template:
            # A merge would keep what later revisions added, such as a sidecar or a variable.
            $patch: replace
            metadata:
              # The Deployment's controller adds that label itself.
              labels: ${targets.revision.spec.template.metadata.labels.transformMap(key, value, key != 'pod-template-hash', value)}
              annotations: ${targets.revision.spec.template.metadata.?annotations}
            spec: ${targets.revision.spec.template.spec}
