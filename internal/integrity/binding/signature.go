package binding

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"

	"actiongate.dev/actiongate/api/v1alpha1"
)

// SignatureNamespace keeps a decision's signature from being used for anything else.
const SignatureNamespace = "decision@actiongate.dev"

// Statement is the text that a person signs, in the earliest format that covers their decision.
func Statement(decision v1alpha1.Decision) []byte {
	format, rest := "v1", ""
	if decision.Acknowledged {
		format, rest = "v2", "withheld values acknowledged\n"
	}
	if decision.Suggestion != nil {
		format, rest = "v3", rest+"suggestion "+SuggestionHash(decision.Suggestion)+"\n"
	}
	return fmt.Appendf(nil, "actiongate decision %s\n%s\n%s\n%s\n%s",
		format, decision.Digest, decision.Approver, decision.Verdict, rest)
}

// Signer returns the key that signed a statement. That proves nothing until the key is found in a trusted list.
func Signer(statement []byte, armored string) (ssh.PublicKey, error) {
	signature, err := sshsig.Unarmor([]byte(armored))
	if err != nil {
		return nil, err
	}
	err = sshsig.Verify(bytes.NewReader(statement), signature,
		signature.PublicKey, signature.HashAlgorithm, SignatureNamespace)
	if err != nil {
		return nil, err
	}
	return signature.PublicKey, nil
}

// ParseKey reads the line of a .pub file.
func ParseKey(line string) (ssh.PublicKey, error) {
	key, _, options, rest, err := ssh.ParseAuthorizedKey([]byte(strings.TrimPrefix(line, "\ufeff")))
	if err != nil {
		return nil, errors.New("not the line of an SSH .pub file")
	}
	if _, certificate := key.(*ssh.Certificate); certificate || len(options) > 0 || len(bytes.TrimSpace(rest)) > 0 {
		return nil, errors.New("must be one plain key: certificates and options are not honoured")
	}
	return key, nil
}

// FormatKey writes a key in one form, with no comment, so that keys can be compared as text.
func FormatKey(key ssh.PublicKey) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
}

// HasKey reports whether an Approver lists a key, as FormatKey writes it, that had not expired at a time.
func HasKey(approver v1alpha1.Approver, key string, at time.Time) bool {
	return slices.ContainsFunc(approver.Spec.SSHKeys, func(listed v1alpha1.SSHKey) bool {
		parsed, err := ParseKey(listed.Key)
		return err == nil && FormatKey(parsed) == key && (listed.NotAfter == nil || at.Before(listed.NotAfter.Time))
	})
}
