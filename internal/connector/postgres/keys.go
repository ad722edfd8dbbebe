package postgres

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/effect"
)

// The gate's table has a row for each operation key. An attempt locks that row first, goes on only if its number is
// above the row's fence, and marks the row applied in the same transaction. A lookup raises the fence, which waits for
// any attempt that has the lock. So a lookup either sees the row applied, or no attempt up to the fence ever will be.
//
// The row is committed before an attempt is recorded, and never made while one is in doubt. So a row that was deleted,
// a new table, or another database at the same address can't pass for proof.
const (
	createTable = "CREATE TABLE actiongate.operations (key text PRIMARY KEY, fence integer NOT NULL, " +
		"applied boolean NOT NULL DEFAULT false, receipt text, result text, " +
		"updated_at timestamptz NOT NULL DEFAULT now())"
	// CREATE SCHEMA IF NOT EXISTS would need the right to create one even where it does.
	createAll = `DO $$ BEGIN
		IF pg_catalog.to_regnamespace('actiongate') IS NULL THEN CREATE SCHEMA actiongate; END IF; ` + createTable + `;
		EXCEPTION WHEN duplicate_schema OR duplicate_table OR unique_violation THEN NULL;
	END $$`

	// insertKey needs every right that the others do.
	insertKey = `INSERT INTO actiongate.operations AS o (key, fence) VALUES ($1, 0)
		ON CONFLICT (key) DO UPDATE SET fence = o.fence, updated_at = now()`
	fenceKey = `UPDATE actiongate.operations SET fence = greatest(fence, $2), updated_at = now() WHERE key = $1
		RETURNING fence, applied, receipt, result`
	markKey = `UPDATE actiongate.operations SET applied = true, receipt = $2, result = $3 WHERE key = $1 RETURNING key`
)

// keyRow is an Operation's row in the gate's table.
type keyRow struct {
	// fence is the highest number of an attempt that is ruled out.
	fence    int64
	applied  bool
	evidence v1alpha1.Evidence
}

func (r keyRow) answer(message string) effect.Answer {
	return effect.Answer{Result: v1alpha1.ResultApplied, Message: message, Evidence: r.evidence}
}

// lockKey locks a key's row, and raises its fence to at least a number.
func (t *transaction) lockKey(ctx context.Context, key string, fence int32) (row keyRow, err error) {
	columns, err := t.ownRow(ctx, 4, fenceKey, key, fmt.Sprint(fence))
	if err != nil {
		return row, fmt.Errorf("locking the key in actiongate.operations: %w", err)
	}
	row.applied = string(columns[1]) == "t"
	if len(columns[2]) > 0 {
		row.evidence.Receipt = &runtime.RawExtension{Raw: columns[2]}
	}
	if len(columns[3]) > 0 {
		row.evidence.Result = &v1alpha1.JSON{Raw: columns[3]}
	}
	row.fence, err = strconv.ParseInt(string(columns[0]), 10, 32)
	return row, err
}

func (t *transaction) markApplied(ctx context.Context, key string, evidence v1alpha1.Evidence) error {
	receipt, result := ptr.Deref(evidence.Receipt, runtime.RawExtension{}), ptr.Deref(evidence.Result, v1alpha1.JSON{})
	if _, err := t.ownRow(ctx, 1, markKey, key, string(receipt.Raw), string(result.Raw)); err != nil {
		return fmt.Errorf("marking the key in actiongate.operations: %w", err)
	}
	return nil
}

// ensureKey commits a key's row, and the gate's table if that is missing.
func (d *database) ensureKey(ctx context.Context, key string) error {
	const undefinedTable, undefinedSchema, notPermitted = "42P01", "3F000", "42501"
	commit := func(sql string, parameters ...string) error {
		return d.transact(ctx, beginKey, "", func(t *transaction) error {
			if _, err := t.own(ctx, sql, parameters...); err != nil {
				return err
			}
			return t.commit(ctx)
		})
	}
	err := commit(insertKey, key)
	role := `"` + strings.ReplaceAll(d.config.User, `"`, `""`) + `"`
	remedy := "GRANT USAGE ON SCHEMA actiongate TO " + role +
		"; GRANT SELECT, INSERT, UPDATE ON actiongate.operations TO " + role
	if state := stateOf(err); state == undefinedTable || state == undefinedSchema {
		remedy = "CREATE SCHEMA IF NOT EXISTS actiongate; " + createTable + "; " + remedy
		if err = commit(createAll); err == nil {
			err = commit(insertKey, key)
		}
	}
	if stateOf(err) == notPermitted {
		return fmt.Errorf(
			"its role may not create or use the gate's table, so the database's owner must run `%s;`", remedy)
	}
	return err
}

func stateOf(err error) string {
	if refusal, refused := errors.AsType[*effect.SQLRefusal](refusalOf(err)); refused {
		return refusal.Code
	}
	return ""
}
