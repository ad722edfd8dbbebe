# Health checks for every ActionGate kind, as a patch to the ConfigMap argocd-cm. They use no Lua library.
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, namespace: argocd}
data:
  # An Approval that has ended in any way is no fault of the delivery.
  resource.customizations.health.actiongate.dev_Approval: |
    local status = obj.status or {}
    local phase = status.phase or "PENDING"
    local message = phase .. ". " .. (status.message or "")
    if phase ~= "PENDING" then
      return {status = "Healthy", message = message}
    end
    if status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "The operator has not judged the decisions yet."}
    end
    local decisions = status.decisions or {}
    for i = 1, #decisions do
      if not decisions[i].counted then
        return {status = "Degraded", message = "The decision of " .. decisions[i].approver .. " does not count: " .. decisions[i].reason}
      end
    end
    return {status = "Suspended", message = message}

  resource.customizations.health.actiongate.dev_ActionRequest: &by-phase |
    local health = {
      PENDING = "Progressing", DISPATCHED = "Progressing", AWAITING_APPROVAL = "Suspended", CONFIRMED = "Healthy",
    }
    local status = obj.status or {}
    local phase = status.phase or "PENDING"
    local message = phase .. ". " .. (status.message or "")
    if health[phase] == "Progressing" and (status.reason == "Frozen" or status.reason == "PreconditionWaiting") then
      return {status = "Suspended", message = message}
    end
    return {status = health[phase] or "Degraded", message = message}
  resource.customizations.health.actiongate.dev_Operation: *by-phase

  resource.customizations.health.actiongate.dev_ActionDefinition: &by-readiness |
    local status = obj.status or {}
    local conditions = status.conditions or {}
    for i = 1, #conditions do
      local condition = conditions[i]
      if condition.type == "Ready" and status.observedGeneration == obj.metadata.generation then
        if condition.status == "True" then
          return {status = "Healthy", message = condition.message}
        elseif condition.reason == "Suspended" then
          return {status = "Suspended", message = condition.message}
        end
        return {status = "Degraded", message = condition.message}
      end
    end
    return {status = "Progressing", message = "The operator has not checked it yet."}
  resource.customizations.health.actiongate.dev_ActionPolicy: *by-readiness
  resource.customizations.health.actiongate.dev_Provider: *by-readiness
  resource.customizations.health.actiongate.dev_Approver: *by-readiness
  resource.customizations.health.actiongate.dev_NotificationChannel: *by-readiness
  resource.customizations.health.actiongate.dev_ActionFreeze: *by-readiness
  resource.customizations.health.actiongate.dev_ActionGrant: *by-readiness

  # A report has no status, and a budget that is spent is no fault.
  resource.customizations.health.actiongate.dev_BudgetUsage: |
    return {status = "Healthy", message = "A report of what is spent."}
