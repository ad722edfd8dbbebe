package auditor

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/audit/proof"
	"actiongate.dev/actiongate/internal/manifest"
	"actiongate.dev/actiongate/internal/store/anchor"
)

// ReadPublicKey reads the archive's public key from a file.
func ReadPublicKey(path string) (proof.PublicKey, error) {
	text, err := manifest.TextFile(path)
	if err != nil {
		return proof.PublicKey{}, err
	}
	key, err := proof.ParsePublicKey(string(text))
	if err != nil {
		return key, fmt.Errorf("%s: %w. It must hold the %s of ConfigMap %s", path, err,
			anchor.PublicKeyEntry, anchor.ConfigMapName)
	}
	return key, nil
}

// ReadCheckpoints reads signed notes from a file, unverified. It holds one note, or JSON values that each have one in
// checkpoint or data.checkpoint, as a durable channel's events do. Finding none is an error, since verification would
// then go on without the check that was asked for.
func ReadCheckpoints(path string) ([]proof.Checkpoint, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	notes, err := readNotes(bufio.NewReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop))))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	case len(notes) == 0:
		return nil, fmt.Errorf("%s holds no checkpoint", path)
	}
	checkpoints := make([]proof.Checkpoint, len(notes))
	for i, note := range notes {
		if checkpoints[i], err = proof.Unverified(asSigned(note)); err != nil {
			return nil, fmt.Errorf("%s is not a checkpoint: %w", path, err)
		}
	}
	return checkpoints, nil
}

// readNotes streams events, since a channel's have every record among them.
func readNotes(input *bufio.Reader) ([]string, error) {
	start, _ := input.Peek(input.Size()) // The next read meets any error again.
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) {
		return notesInEvents(input)
	}
	text, err := manifest.Text("the file", input)
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, err
	}
	return []string{string(text)}, nil
}

func notesInEvents(input io.Reader) (notes []string, err error) {
	type carrier struct {
		Checkpoint string `json:"checkpoint"`
	}
	for events := json.NewDecoder(input); ; {
		var event struct {
			carrier
			Data carrier `json:"data"`
		}
		if err := events.Decode(&event); errors.Is(err, io.EOF) {
			return notes, nil
		} else if err != nil {
			return nil, err
		}
		if note := cmp.Or(event.Data.Checkpoint, event.Checkpoint); note != "" {
			notes = append(notes, note)
		}
	}
}

// signatureLine matches whatever a Windows console has made of the em dash that begins one.
var signatureLine = regexp.MustCompile(`(?m)^\S+ (\S+ \S+)$`)

// asSigned undoes what saving a note may have done to it. The signature is still checked.
func asSigned(note string) string {
	note = strings.TrimSpace(strings.ReplaceAll(note, "\r", "")) + "\n"
	return signatureLine.ReplaceAllString(note, "— $1")
}

// HasArchive reports whether the gate has ever had an archive. The error is for a caller who can't tell.
func HasArchive(ctx context.Context, c client.Reader, operatorNamespace string) (bool, error) {
	name := client.ObjectKey{Namespace: operatorNamespace, Name: anchor.ConfigMapName}
	err := c.Get(ctx, name, &corev1.ConfigMap{})
	if err == nil {
		return true, nil
	}
	// The operator may be in another namespace than the caller said.
	var anywhere corev1.ConfigMapList
	named, labelled := client.MatchingFields{"metadata.name": name.Name},
		client.MatchingLabels{v1alpha1.LabelRecord: anchor.Label}
	if c.List(ctx, &anywhere, named, labelled) == nil || apierrors.IsNotFound(err) {
		return len(anywhere.Items) > 0, nil
	}
	return false, err
}
