// Command actiongate runs the operator, or the hosted inbox.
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
	root.AddCommand(inboxCommand())
	if err := root.ExecuteContext(ctrl.SetupSignalHandler()); err != nil {
		fmt.Fprintln(os.Stderr, "actiongate:", err)
		os.Exit(1)
	}
}
