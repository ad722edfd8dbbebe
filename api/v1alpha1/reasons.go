package v1alpha1

// Reason is a stable word for why something stands where it does.
// +kubebuilder:validation:MaxLength=64
type Reason string

// Refusals by admission.
const (
	ReasonUnknownAction    Reason = "UnknownAction"    // No ActionDefinition has that name.
	ReasonNotAuthorized    Reason = "NotAuthorized"    // The verb is missing, or was lost.
	ReasonInvalidTarget    Reason = "InvalidTarget"    // A target has the wrong role, kind, name or number.
	ReasonWrongTenant      Reason = "WrongTenant"      // A target, fact or provider is not this tenant's.
	ReasonInvalidArguments Reason = "InvalidArguments" // The arguments fail the schema.
	ReasonInvalidAmendment Reason = "InvalidAmendment" // An edit is outside the definition's allowance.
	ReasonLimitExceeded    Reason = "LimitExceeded"    // Input is past a stated limit.
	ReasonForgedPrincipal  Reason = "ForgedPrincipal"  // A field names someone other than the caller.
	ReasonImmutable        Reason = "Immutable"        // A field that can't change was changed.
	ReasonUnsealed         Reason = "Unsealed"         // The seal is missing or wrong.
	ReasonNotAPerson       Reason = "NotAPerson"       // Only a person may do this.
	ReasonOwnRequest       Reason = "OwnRequest"       // The requester can't decide or resolve.
	ReasonWrongDigest      Reason = "WrongDigest"      // The decision is for another binding.
	ReasonTooLate          Reason = "TooLate"          // The Approval or Operation has ended.
	ReasonTooEarly         Reason = "TooEarly"         // An attempt could still be applied.
	ReasonUnresolved       Reason = "Unresolved"       // The record is still needed.
)

// Why a decision counts or doesn't, besides the reasons above.
const (
	ReasonCounted        Reason = "Counted"        // The decision counts.
	ReasonUnsigned       Reason = "Unsigned"       // It was delivered without a signature.
	ReasonBadSignature   Reason = "BadSignature"   // The signature is not over this decision.
	ReasonUnknownKey     Reason = "UnknownKey"     // The key is not in that person's Approver, or has expired.
	ReasonDuplicateKey   Reason = "DuplicateKey"   // The key already counts for someone else.
	ReasonOrphaned       Reason = "Orphaned"       // The operator did not open this Approval.
	ReasonSamePerson     Reason = "SamePerson"     // Another user name with the same UID already counts.
	ReasonUnacknowledged Reason = "Unacknowledged" // The approver did not acknowledge undeclared withheld values.
)

// Why a request is still open.
const (
	ReasonReviewRequired      Reason = "ReviewRequired"      // People must approve.
	ReasonReadFailed          Reason = "ReadFailed"          // A target, fact or right could not be read.
	ReasonStepFailed          Reason = "StepFailed"          // A call to the API server keeps failing.
	ReasonProviderUnavailable Reason = "ProviderUnavailable" // It is missing, unusable, paused or busy.
	ReasonToolChanged         Reason = "ToolChanged"         // The server's tool is not the pinned one.
	ReasonKeyUnavailable      Reason = "KeyUnavailable"      // The installation's key is missing.
	ReasonTargetHeld          Reason = "TargetHeld"          // A target is held, or a twin is open.
	ReasonFrozen              Reason = "Frozen"              // An ActionFreeze holds it back.
	ReasonPreconditionWaiting Reason = "PreconditionWaiting" // A precondition with outcome wait is false.
	ReasonSending             Reason = "Sending"             // An attempt is under way.
	ReasonRetrying            Reason = "Retrying"            // An attempt will be made again.
	ReasonNoEvidence          Reason = "NoEvidence"          // An attempt may or may not have been applied.
	ReasonRestored            Reason = "Restored"            // It came from a backup, or is quarantined.
)

// Why the gate has not decided yet. Both depend on its load, so neither ends a request.
const (
	ReasonEvaluationTimedOut Reason = "EvaluationTimedOut" // It timed out, and will be repeated.
	ReasonTooManyRequests    Reason = "TooManyRequests"    // Too many of the caller's writes are queued.
)

// Why a request ended.
const (
	ReasonApplied            Reason = "Applied"            // Every part has a receipt.
	ReasonPartlyApplied      Reason = "PartlyApplied"      // Some parts were applied and the rest can't be.
	ReasonProviderRejected   Reason = "ProviderRejected"   // The provider definitely refused.
	ReasonChangeRefused      Reason = "ChangeRefused"      // The API server refused a change.
	ReasonNotApplied         Reason = "NotApplied"         // Evidence showed that nothing was applied.
	ReasonForbidden          Reason = "Forbidden"          // The level is Forbidden.
	ReasonHumanOnly          Reason = "HumanOnly"          // Only a person may request this.
	ReasonBudgetExceeded     Reason = "BudgetExceeded"     // A budget at level Forbidden is used up.
	ReasonPreconditionFailed Reason = "PreconditionFailed" // A precondition is false.
	ReasonExpressionFailed   Reason = "ExpressionFailed"   // An expression or template could not be evaluated.
	ReasonInvalidEffect      Reason = "InvalidEffect"      // The rendered effect can't be sent as it is.
	ReasonRejected           Reason = "Rejected"           // A person rejected it.
	ReasonDeclined           Reason = "Declined"           // A person declined it for now.
	ReasonPreviouslyRefused  Reason = "PreviouslyRefused"  // The same effect was refused before.
	ReasonKeyReused          Reason = "KeyReused"          // The name belongs to another request.
	ReasonDuplicateEffect    Reason = "DuplicateEffect"    // A twin applied the effect a short while ago.
	ReasonTargetMissing      Reason = "TargetMissing"      // A target does not exist.
	ReasonFactMissing        Reason = "FactMissing"        // A required fact does not exist.
	ReasonVersionOutdated    Reason = "VersionOutdated"    // A pinned version is no longer current.
	ReasonBindingChanged     Reason = "BindingChanged"     // The target, effect or policy changed.
	ReasonTooManyRevisions   Reason = "TooManyRevisions"   // It changed again after the last revision.
	ReasonExpired            Reason = "Expired"            // The time ran out with nothing sent.
	ReasonCancelled          Reason = "Cancelled"          // The request was withdrawn.
	ReasonDeleted            Reason = "Deleted"            // The request was deleted.
	ReasonGrantEnded         Reason = "GrantEnded"         // The grant that it was reserved under no longer serves it.
	ReasonGranted            Reason = "Granted"            // A grant stood for the approval.
	ReasonConsumed           Reason = "Consumed"           // The Approval was spent.
)

// The readiness of definitions, policies, providers and approvers.
const (
	ReasonReady           Reason = "Ready"           // It can be used.
	ReasonInvalid         Reason = "Invalid"         // The spec has a mistake.
	ReasonKindMissing     Reason = "KindMissing"     // The API server doesn't serve a target's or fact's kind.
	ReasonAccessMissing   Reason = "AccessMissing"   // The operator lacks a right on that kind.
	ReasonProviderMissing Reason = "ProviderMissing" // A named Provider does not exist.
	ReasonBadCredential   Reason = "BadCredential"   // A Secret is missing, unlabelled or unusable.
	ReasonSuspended       Reason = "Suspended"       // spec.suspend is true.
	ReasonPaused          Reason = "Paused"          // Sending is paused after unknown outcomes or a Retry-After.
)
