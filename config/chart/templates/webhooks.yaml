{{- $namespace := .Release.Namespace -}}
apiVersion: v1
kind: Service
metadata:
  name: actiongate-webhook
  namespace: {{ quote $namespace }}
  labels: {{ include "actiongate.labels" . }}
spec:
  selector:
    app.kubernetes.io/name: actiongate
  ports:
  - {name: webhook, port: 443, targetPort: webhook}
---
# Stamps and seals who asked, who decided and who resolved.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
{{ include "actiongate.webhookMetadata" . }}
webhooks:
{{ include "actiongate.webhook" (list $namespace "mutate-actionrequest" "actionrequests" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "mutate-approval" "approvals" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "mutate-operation" "operations" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "mutate-actionfreeze" "actionfreezes" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "mutate-actiongrant" "actiongrants" "CREATE, UPDATE") }}
---
# Refuses what the gate must not store. A rule for a resource does not cover its status, so both are listed.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
{{ include "actiongate.webhookMetadata" . }}
webhooks:
{{ include "actiongate.webhook" (list $namespace "validate-actionrequest" "actionrequests, actionrequests/status" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "validate-approval" "approvals, approvals/status" "CREATE, UPDATE, DELETE") }}
{{ include "actiongate.webhook" (list $namespace "validate-operation" "operations, operations/status" "CREATE, UPDATE, DELETE") }}
{{ include "actiongate.webhook" (list $namespace "validate-actionfreeze" "actionfreezes, actionfreezes/status" "CREATE, UPDATE, DELETE") }}
{{ include "actiongate.webhook" (list $namespace "validate-actiongrant" "actiongrants, actiongrants/status" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "validate-actionpolicy" "actionpolicies" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "validate-actiondefinition" "actiondefinitions" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "validate-provider" "providers" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "validate-approver" "approvers" "CREATE, UPDATE") }}
{{ include "actiongate.webhook" (list $namespace "validate-notificationchannel" "notificationchannels" "CREATE, UPDATE") }}
# Only an archive needs this one. Without one, a request can be deleted while no operator answers.
{{ include "actiongate.webhook" (list $namespace "validate-actionrequest-deletion" "actionrequests" "DELETE" (ternary "Ignore" "Fail" (empty .Values.archive.secretName))) }}
