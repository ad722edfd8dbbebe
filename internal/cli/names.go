package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/client/requester"
)

func oneName(command *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("%s takes one name, such as send-17", command.Name())
	}
	return nil
}

// requestName reads NAME, KIND/NAME as kubectl takes it, or else the key that the request was made with.
func requestName(argument string) string {
	for _, kind := range []string{"actionrequest." + v1alpha1.Group, "actionrequest", "actionrequests", "areq"} {
		if name, found := strings.CutPrefix(argument, kind+"/"); found {
			return requester.NameFor(name)
		}
	}
	return requester.NameFor(argument)
}
