package requester

import "errors"

// IsMissing reports whether an error means that the cluster has no such request.
func IsMissing(err error) bool { return errors.Is(err, errNoRequest) }
