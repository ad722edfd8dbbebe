package webhook

import (
	"context"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/notify"
)

func validateChannel(_ context.Context, write *Write[v1alpha1.NotificationChannel]) error {
	return invalid(write, notify.ValidateChannel(write.object))
}
