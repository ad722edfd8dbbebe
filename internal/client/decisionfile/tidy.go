package decisionfile

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/cluster/reader"
)

// FileState says whether a manifest is still needed.
type FileState string

const (
	FileOpen        FileState = "Open"        // People can still decide.
	FileUndelivered FileState = "Undelivered" // Its refusal of a stale revision could still end the request.
	FileEnded       FileState = "Ended"       // Nothing in it can matter any more.
	FileMissing     FileState = "Missing"     // This cluster has no such Approval.
	FileUnreadable  FileState = "Unreadable"  // The file or its Approval could not be read.
)

// File is one manifest of decisions.
type File struct {
	Path  string    `json:"path"`
	State FileState `json:"state"`
	// Phase is its Approval's.
	Phase v1alpha1.ApprovalPhase `json:"phase,omitempty"`
	// Problem says why it is Unreadable.
	Problem string `json:"problem,omitempty"`
	// Removed is true, in a dry run, of a file that would be.
	Removed bool `json:"removed"`
}

type TidyOptions struct {
	// Namespace is for a manifest that names none.
	Namespace string
	// Missing also removes the files whose Approval the cluster doesn't have.
	Missing, DryRun bool
}

// Tidy removes the decision files below dir whose Approvals have ended. It ignores every other kind of file.
func Tidy(ctx context.Context, c client.Reader, dir string, options TidyOptions) ([]File, error) {
	// The walk would not enter a directory given as a link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	files := []File{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch extension := filepath.Ext(path); {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.Type().IsRegular() || extension != ".yaml" && extension != ".yml":
			return nil
		}
		file := File{Path: path}
		if err := file.readState(ctx, c, options.Namespace); errors.Is(err, errNotAManifest) {
			return nil
		} else if err != nil {
			file.State, file.Problem = FileUnreadable, err.Error()
		}
		file.Removed = file.State == FileEnded || file.State == FileMissing && options.Missing
		files = append(files, file)
		return nil
	})
	if err != nil || options.DryRun {
		return files, err
	}
	for i, file := range files {
		if !file.Removed {
			continue
		}
		if err := os.Remove(file.Path); err != nil {
			files[i].State, files[i].Problem, files[i].Removed = FileUnreadable, err.Error(), false
		}
	}
	return files, nil
}

func (f *File) readState(ctx context.Context, c client.Reader, namespace string) error {
	text, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	m, err := parseManifest(text)
	if err != nil {
		return err
	}
	approval, err := reader.Find[v1alpha1.Approval](ctx, c, cmp.Or(m.Metadata.Namespace, namespace), m.Metadata.Name)
	if approval == nil {
		f.State = FileMissing
		return err
	}
	f.Phase = approval.Status.Phase
	switch {
	case !f.Phase.Final():
		f.State = FileOpen
	case f.Phase == v1alpha1.ApprovalStale && slices.ContainsFunc(m.Spec.Decisions, entry.refuses):
		subject := approval.Spec.Subject
		request, err := reader.Find[v1alpha1.ActionRequest](ctx, c, approval.Namespace, subject.Request)
		f.State = FileEnded
		if request != nil && request.UID == subject.RequestUID && !request.Status.Phase.Final() {
			f.State = FileUndelivered
		}
		return err
	default:
		f.State = FileEnded
	}
	return nil
}
