package audit

import (
	"errors"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

// FromLostOperation makes the record of an ended request whose Operation was deleted before there was an archive.
// It has the ending that the request shows, and none of the evidence. It keeps the name used.
func FromLostOperation(request *v1alpha1.ActionRequest) (*Record, error) {
	record, err := FromRequest(request)
	if err != nil {
		return nil, err
	}
	record.Origin, record.Receipt = policy.Origin(request), request.Status.Receipt
	record.OperationLost, record.Restored = true, true
	return record, record.finish()
}

// checkLost keeps the mark of such a record from excusing one that has evidence.
func checkLost(record *Record) error {
	evidence := len(record.Attempts) + len(record.Findings) + len(record.Parts) + len(record.Decisions)
	if evidence > 0 || record.Subject != nil || record.Grant != nil || !record.Restored || !record.Phase.Final() {
		return errors.New("it says that its Operation was lost, but it is not just an ended request's status")
	}
	return nil
}
