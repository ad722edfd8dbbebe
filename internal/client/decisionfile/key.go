// Package decisionfile signs decisions and keeps them in manifests for Flux or Argo CD to deliver.
package decisionfile

import (
	"bytes"
	"errors"
	"fmt"
	"net"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/integrity/binding"
	"actiongate.dev/actiongate/internal/manifest"
)

// Key is an SSH key that can sign. Close it when done.
type Key struct {
	ssh.Signer
	agent net.Conn
}

// OpenKey opens a private key's file, or the key in ssh-agent that a .pub file names.
// It looks for an encrypted key in the agent before it calls passphrase. A hardware key needs the agent.
func OpenKey(path, agentSocket string, passphrase func() ([]byte, error)) (*Key, error) {
	text, err := manifest.TextFile(path)
	if err != nil {
		return nil, err
	}
	if public, err := binding.ParseKey(string(text)); err == nil {
		return fromAgent(agentSocket, public)
	}
	signer, err := ssh.ParsePrivateKey(text)
	if err == nil {
		return &Key{Signer: signer}, nil
	}
	locked, encrypted := errors.AsType[*ssh.PassphraseMissingError](err)
	if !encrypted {
		return nil, fmt.Errorf("%s is not an SSH key that can be read (%w); for a hardware key, ssh-add it and give its .pub file", path, err)
	}
	if locked.PublicKey != nil {
		if key, err := fromAgent(agentSocket, locked.PublicKey); err == nil {
			return key, nil
		}
	}
	secret, err := passphrase()
	if err != nil {
		return nil, err
	}
	if signer, err = ssh.ParsePrivateKeyWithPassphrase(text, secret); err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	return &Key{Signer: signer}, nil
}

func fromAgent(socket string, public ssh.PublicKey) (*Key, error) {
	if socket == "" {
		return nil, errors.New("a .pub file signs through ssh-agent, but SSH_AUTH_SOCK is not set")
	}
	connection, err := net.Dial("unix", socket)
	if err != nil {
		return nil, fmt.Errorf("reaching ssh-agent: %w", err)
	}
	signers, err := agent.NewClient(connection).Signers()
	for _, signer := range signers {
		if bytes.Equal(signer.PublicKey().Marshal(), public.Marshal()) {
			return &Key{Signer: signer, agent: connection}, nil
		}
	}
	missing := fmt.Errorf("ssh-agent does not hold the key %s; add it with ssh-add", ssh.FingerprintSHA256(public))
	return nil, errors.Join(missing, err, connection.Close())
}

func (k *Key) Close() error {
	if k.agent == nil {
		return nil
	}
	return k.agent.Close()
}

// Hardware reports whether signing needs a touch.
func (k *Key) Hardware() bool {
	kind := k.PublicKey().Type()
	return kind == ssh.KeyAlgoSKED25519 || kind == ssh.KeyAlgoSKECDSA256
}

// SignDecision fills in a decision's signature, and checks it as the operator will.
func (k *Key) SignDecision(decision *v1alpha1.Decision) error {
	statement := binding.Statement(*decision)
	signature, err := sshsig.Sign(bytes.NewReader(statement), k.Signer, sshsig.HashSHA512, binding.SignatureNamespace)
	if err != nil {
		return fmt.Errorf("signing: %w", err)
	}
	decision.Signature = string(sshsig.Armor(signature))
	if _, err := binding.Signer(statement, decision.Signature); err != nil {
		return fmt.Errorf("the gate would not accept this key's signature: %w", err)
	}
	return nil
}
