# Mails the finance team about refunds that wait for them. mail-relay is a Provider with smtp, as in ../email.
apiVersion: actiongate.dev/v1alpha1
kind: NotificationChannel
metadata:
  name: finance-mail
spec:
  actions: [refund-charge]
  events: [ReviewRequested, ReviewExpiring]
  remindBefore: 4h
  email:
    provider: mail-relay
    from: ActionGate <gate@studio.example>
    to: [finance@studio.example]
