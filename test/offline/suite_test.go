// Package offline holds the specs of the manifests, the docs and the commands that need no cluster. go test runs them.
package offline

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"actiongate.dev/actiongate/test/testenv"
)

func TestOffline(t *testing.T) { testenv.RunSuite(t, "Offline") }

var _ = BeforeSuite(func() { dependOn(filepath.Join(testenv.Root(), "config")) })

// dependOn has go test discard its cached result when anything under a path changes. It knows what the test itself
// looks at, but not what the programs do that the test starts.
func dependOn(path string) {
	GinkgoHelper()
	Expect(filepath.WalkDir(path, func(path string, _ fs.DirEntry, err error) error {
		if err == nil {
			_, err = os.Stat(path)
		}
		return err
	})).To(Succeed())
}
