# One person's approval, given ahead for a few restarts. Set expiresAt to a time within the next 8 hours, and create it
# as someone who may approve.
apiVersion: actiongate.dev/v1alpha1
kind: ActionGrant
metadata: {name: web-restarts, namespace: studio}
spec:
  action: restart-deployment
  requester: system:serviceaccount:studio:sales-agent
  when: targets.deployment.metadata.name == 'web'
  maxUses: 5
  expiresAt: "2026-01-05T18:00:00Z"
  comment: web leaks memory until the fix is out.
