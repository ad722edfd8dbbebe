package notify

import (
	"net/mail"
	"slices"

	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// ValidateChannel finds the mistakes that a channel's schema lets through.
func ValidateChannel(channel *v1alpha1.NotificationChannel) field.ErrorList {
	spec, path := channel.Spec, field.NewPath("spec")
	errs := metavalidation.ValidateLabelSelector(spec.NamespaceSelector,
		metavalidation.LabelSelectorValidationOptions{}, path.Child("namespaceSelector"))

	destinations := []bool{spec.Slack != nil, spec.Email != nil, spec.Webhook != nil}
	if len(slices.DeleteFunc(destinations, func(set bool) bool { return !set })) != 1 {
		errs = append(errs, field.Invalid(path, field.OmitValueType{}, "set exactly one of slack, email and webhook"))
	}
	if email := spec.Email; email != nil {
		errs = append(errs, validateAddress(email.From, path.Child("email", "from"))...)
		for i, address := range email.To {
			errs = append(errs, validateAddress(address, path.Child("email", "to").Index(i))...)
		}
	}
	for i, action := range spec.Actions {
		if len(validation.IsDNS1123Subdomain(action)) > 0 {
			errs = append(errs, field.Invalid(path.Child("actions").Index(i), action,
				"must be the name of an ActionDefinition; leave actions out to hear of all"))
		}
	}
	if spec.Durable && (spec.Webhook == nil || !subscribes(&spec, v1alpha1.EventRequestEnded)) {
		errs = append(errs, field.Invalid(path.Child("durable"), true,
			"needs a webhook that gets RequestEnded, since only that carries the audit record"))
	}
	return errs
}

func validateAddress(address string, path *field.Path) field.ErrorList {
	if _, err := mail.ParseAddress(address); err != nil {
		return field.ErrorList{field.Invalid(path, address, "must be one mail address")}
	}
	return nil
}

func subscribes(spec *v1alpha1.NotificationChannelSpec, event v1alpha1.NotificationEvent) bool {
	if len(spec.Events) == 0 {
		return spec.Webhook != nil || event != v1alpha1.EventRequestEnded
	}
	return slices.Contains(spec.Events, event)
}
