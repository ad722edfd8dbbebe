// Command actiongate runs the operator, the hosted inbox or the gateway.
package main

import (
	"fmt"
	"os"

	ctrl "sigs.k8s.io/controller-runtime"
)

// version is set by the build.
var version = "dev"

func main() {
	root := operatorCommand()
	root.AddCommand(inboxCommand(), gatewayCommand())
	if err := root.ExecuteContext(ctrl.SetupSignalHandler()); err != nil {
		fmt.Fprintln(os.Stderr, "actiongate:", err)
		os.Exit(1)
	}
}
