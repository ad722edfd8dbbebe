apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- bases/actiongate.dev_actiondefinitions.yaml
- bases/actiongate.dev_actionfreezes.yaml
- bases/actiongate.dev_actiongrants.yaml
- bases/actiongate.dev_actionpolicies.yaml
- bases/actiongate.dev_actionrequests.yaml
- bases/actiongate.dev_approvals.yaml
- bases/actiongate.dev_approvers.yaml
- bases/actiongate.dev_budgetusages.yaml
- bases/actiongate.dev_notificationchannels.yaml
- bases/actiongate.dev_operations.yaml
- bases/actiongate.dev_providers.yaml
