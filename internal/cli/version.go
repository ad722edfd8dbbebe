package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cli/render"
)

// moduleVersion is what go install recorded.
func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionCommand(s *session) *cobra.Command {
	command := &cobra.Command{Use: "version", Short: "Print the plugin's version", Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error {
		build := struct {
			Version    string `json:"version"`
			APIVersion string `json:"apiVersion"`
			Go         string `json:"go"`
			Platform   string `json:"platform"`
		}{s.Version, v1alpha1.GroupVersion.String(), runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
		return s.finish(ExitOK, build, func(p render.Page) {
			fmt.Fprintf(p, "kubectl-actiongate %s (%s, %s, %s)\n", build.Version, build.APIVersion, build.Go, build.Platform)
		})
	}
	return s.withOutput(command)
}
