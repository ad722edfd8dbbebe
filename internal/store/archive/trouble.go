package archive

import (
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"actiongate.dev/actiongate/api/v1alpha1"
)

var (
	// ErrRolledBack means that the database lacks entries that a checkpoint had.
	ErrRolledBack = errors.New("the archive was restored to an earlier state, or is another database")
	// ErrDamaged means that something in the database is not as the gate wrote it.
	ErrDamaged = errors.New("the archive is damaged")
)

// The SQLSTATE codes that have a reason of their own.
const (
	diskFull = "53100"
	readOnly = "25006"
)

const uniqueViolation = "23505"

// asDamage names the errors that only an edit by hand can cause: the head's row is gone, or a row lies past the head.
func asDamage(err error) error {
	refusal, isRefusal := errors.AsType[*pgconn.PgError](err)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return fmt.Errorf("%w: it has no checkpoint", ErrDamaged)
	case isRefusal && refusal.Code == uniqueViolation:
		return fmt.Errorf("%w: it has an entry that its checkpoint doesn't cover", ErrDamaged)
	}
	return err
}

// Trouble names what an error says is wrong with the archive.
func Trouble(err error) v1alpha1.Reason {
	refusal, isRefusal := errors.AsType[*pgconn.PgError](err)
	switch {
	case errors.Is(err, ErrRolledBack):
		return v1alpha1.ReasonArchiveRolledBack
	case errors.Is(err, ErrDamaged):
		return v1alpha1.ReasonArchiveDamaged
	case isRefusal && refusal.Code == diskFull:
		return v1alpha1.ReasonArchiveFull
	case isRefusal && refusal.Code == readOnly:
		return v1alpha1.ReasonArchiveReadOnly
	default:
		return v1alpha1.ReasonArchiveUnavailable
	}
}
