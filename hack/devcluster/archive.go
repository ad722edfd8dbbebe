package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"actiongate.dev/actiongate/hack/localcluster"
	"actiongate.dev/actiongate/hack/localpostgres"
)

// The files that say how to reach the archive as its owner.
const (
	archiveURLFile      = "archive.url"
	archivePasswordFile = "archive.password"
)

const archiveSteps = `
Ended requests go to a PostgreSQL server on loopback. To read them there:

  export PGPASSWORD="$(cat %q)"
  kubectl actiongate audit -A --archive-url %q
`

// startArchive runs a server with an empty archive. The caller must stop the server.
func startArchive(ctx context.Context, cluster *localcluster.Cluster) (*localpostgres.Archive, error) {
	archive, err := localpostgres.StartFor(ctx, cluster.Access)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		os.WriteFile(filepath.Join(cluster.Dir, archiveURLFile), fmt.Appendln(nil, archive.URL), 0o600),
		os.WriteFile(filepath.Join(cluster.Dir, archivePasswordFile), fmt.Appendln(nil, archive.Password), 0o600))
	if err != nil {
		return nil, errors.Join(err, archive.Server.Stop())
	}
	return archive, nil
}
