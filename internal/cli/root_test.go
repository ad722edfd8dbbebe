package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestConcurrentRunsEachUseTheirOwnEnvironment(t *testing.T) {
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			var calls atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				calls.Add(1)
				http.Error(w, "broken", http.StatusInternalServerError)
			}))
			defer server.Close()
			kubeconfig := filepath.Join(t.TempDir(), "config")
			text := fmt.Sprintf(`{current-context: c, contexts: [{name: c, context: {cluster: c}}],
				clusters: [{name: c, cluster: {server: %q}}]}`, server.URL)
			if err := os.WriteFile(kubeconfig, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			var stdout, stderr strings.Builder
			env := Environment{
				Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr, Version: fmt.Sprint("v", i),
				Getenv: func(name string) string { return map[string]string{"KUBECONFIG": kubeconfig}[name] },
			}
			if code := Run(t.Context(), []string{"version"}, env); code != 0 || !strings.Contains(stdout.String(), env.Version) {
				t.Errorf("version exited with %d and printed %q", code, &stdout)
			}
			if code := Run(t.Context(), []string{"list"}, env); code != int(ExitError) || calls.Load() == 0 {
				t.Errorf("list exited with %d after %d calls to its server: %s", code, calls.Load(), &stderr)
			}
		})
	}
}
