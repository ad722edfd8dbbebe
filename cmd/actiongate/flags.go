package main

import (
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"go.uber.org/zap/zapcore"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"

	"actiongate.dev/actiongate/internal/notify"
	"actiongate.dev/actiongate/internal/store/heartbeat"
)

type settings struct {
	allowance allowanceSettings

	namespace                                                  string
	webhookAddress, metricsAddress, probeAddress, pprofAddress string
	certDir                                                    string
	manageCerts, leaderElect                                   bool
	agentGroups, sharedUIDs                                    []string
	history                                                    historySettings
	refusalMemory, restoreGrace                                time.Duration
	quarantineBefore                                           time.Time
	heartbeat                                                  heartbeat.Timing
	shard, namespaceSelector                                   string
	tenants                                                    labels.Selector
	inboxURL                                                   string
}

func operatorCommand() *cobra.Command {
	var s settings
	logging := zap.Options{StacktraceLevel: zapcore.PanicLevel}
	command := &cobra.Command{
		Use:           "actiongate",
		Short:         "Run the gate between agents' proposals and their effects",
		Version:       version,
		Args:          cobra.NoArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := s.complete(); err != nil {
				return err
			}
			if err := s.history.complete(command.Context(), command.Flags()); err != nil {
				return err
			}
			logger := zap.New(zap.UseFlagOptions(&logging))
			ctrl.SetLogger(logger)
			klog.SetLogger(logger)
			return runOperator(command.Context(), s)
		},
	}
	command.CompletionOptions.DisableDefaultCmd = true
	flags := command.Flags()
	flags.StringVar(&s.namespace, "namespace", "actiongate-system",
		"The operator's own namespace, which holds its key and the credentials.")
	flags.StringVar(&s.webhookAddress, "webhook-bind-address", ":9443", "Where the webhooks listen.")
	flags.StringVar(&s.metricsAddress, "metrics-bind-address", ":8080", `Where /metrics listens. "0" turns it off.`)
	flags.StringVar(&s.probeAddress, "health-probe-bind-address", ":8081", "Where /healthz and /readyz listen.")
	flags.StringVar(&s.pprofAddress, "pprof-bind-address", "",
		"Where Go's profiler listens. It is off by default, and has no authentication.")
	flags.StringVar(&s.certDir, "cert-dir", "/certs", "The folder of the webhooks' tls.crt and tls.key.")
	flags.BoolVar(&s.manageCerts, "manage-certs", true,
		"Make and rotate the webhooks' certificate. Turn it off where cert-manager does.")
	flags.BoolVar(&s.leaderElect, "leader-elect", true,
		"Let one replica of a shard work at a time. It saves effort; no promise rests on it.")
	flags.StringSliceVar(&s.agentGroups, "agent-groups", []string{"actiongate:agents"},
		"Groups whose members never count as people.")
	flags.StringSliceVar(&s.sharedUIDs, "shared-uids", nil,
		"UIDs that several people have, each under a user name that they can't choose, "+
			"as a single sign-on role on EKS. Any other UID is one person.")
	s.history.bind(flags)
	flags.DurationVar(&s.refusalMemory, "refusal-memory", 24*time.Hour,
		"How long a Reject or a policy's denial is held against rewording.")
	flags.DurationVar(&s.restoreGrace, "restore-grace", 10*time.Minute,
		"How long a restored request waits for its Operation to be restored too.")
	flags.TimeVar(&s.quarantineBefore, "quarantine-before", time.Time{}, []string{time.RFC3339Nano},
		"After an etcd rollback that left no gap in the heartbeat: unfinished requests made before this RFC 3339 "+
			"time are never sent, and become OUTCOME_UNKNOWN.")
	addHeartbeatFlags(flags, &s.heartbeat)
	flags.StringVar(&s.shard, "shard", "", "The name of this shard. Each has a leader of its own.")
	flags.StringVar(&s.namespaceSelector, "namespace-selector", "",
		"A label selector for the tenants of this shard. It needs --shard.")
	flags.StringVar(&s.inboxURL, "inbox-url", "", "The inbox's address, for the links in notifications.")
	s.allowance.addFlags(flags)
	standard := flag.NewFlagSet("", flag.ContinueOnError)
	config.RegisterFlags(standard)
	logging.BindFlags(standard)
	flags.AddGoFlagSet(standard)
	return command
}

func (s *settings) complete() (err error) {
	if err := checkHeartbeatFlags(s.heartbeat); err != nil {
		return err
	}
	if s.tenants, err = labels.Parse(s.namespaceSelector); err != nil {
		return fmt.Errorf("--namespace-selector: %w", err)
	}
	if s.inboxURL, err = notify.ParseInboxURL(s.inboxURL); err != nil {
		return fmt.Errorf("--inbox-url: %w", err)
	}
	switch {
	case s.namespaceSelector != "" && s.shard == "":
		return errors.New("--namespace-selector needs --shard, or all shards would wait for one leader")
	case s.shard != "" && len(validation.IsDNS1123Label(s.shard)) > 0:
		return fmt.Errorf("--shard: %q must be lower-case letters, digits and dashes", s.shard)
	case min(s.refusalMemory, s.restoreGrace) < 0:
		return errors.New("--refusal-memory and --restore-grace can't be negative")
	}
	return nil
}
