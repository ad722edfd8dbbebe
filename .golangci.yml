version: "2"

run:
  timeout: 15m
  allow-parallel-runners: true

linters:
  default: standard
  enable:
  - bidichk
  - bodyclose
  - copyloopvar
  - depguard
  - durationcheck
  - errorlint
  - forbidigo
  - ginkgolinter
  - gochecknoinits
  - gocritic
  - godox
  - intrange
  - misspell
  - nilerr
  - nilnesserr
  - nolintlint
  - revive
  - unconvert
  - unparam
  - usestdlibvars
  - wastedassign
  settings:
    depguard:
      rules:
        api:
          files: ["**/api/v1alpha1/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd, k8s.io/apimachinery]
        pure:
          files:
          - "**/internal/{effect,integrity}/**"
          - "**/internal/{money,policy,spelling,status,safetext}/*.go"
          - "**/internal/policy/{arguments,deny,expr,levels,match,validate}/*.go"
          - "**/internal/lifecycle/{decide,ledger}/*.go"
          - "!$test"
          deny:
          - {pkg: k8s.io/client-go, desc: a pure package has no client}
          - {pkg: sigs.k8s.io/controller-runtime, desc: a pure package has no client}
          - {pkg: net/http, desc: a pure package has no network}
          - {pkg: os$, desc: a pure package reads no files}
          - {pkg: actiongate.dev/actiongate/internal/cluster, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/connector, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/notify, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/client, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/store, desc: imports run downward}
        below-the-entry-points:
          files:
          - "**/internal/**"
          - "!**/internal/{webhook,cli,inbox,mcp,gateway}/**"
          - "!$test"
          deny:
          - {pkg: actiongate.dev/actiongate/controllers, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/webhook, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/cli$, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/cli/, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/inbox, desc: imports run downward}
          - {pkg: actiongate.dev/actiongate/internal/mcp, desc: imports run downward}
        product:
          files: ["**/cmd/{actiongate,kubectl-actiongate}/**", "**/controllers/**", "**/internal/**", "!$test"]
          deny:
          - {pkg: actiongate.dev/actiongate/hack, desc: development tools are not shipped}
          - {pkg: actiongate.dev/actiongate/test, desc: test code is not shipped}
        everywhere:
          deny:
          - {pkg: sigs.k8s.io/controller-runtime/pkg/client/fake, desc: test on the real API server}
          - {pkg: k8s.io/client-go/kubernetes/fake, desc: test on the real API server}
    forbidigo:
      forbid:
      - pattern: ^time\.(Now|Since|Until|Sleep)$
        msg: a pure package is given the time
    errcheck:
      exclude-functions:
      - fmt.Fprint
      - fmt.Fprintf
      - fmt.Fprintln
    revive:
      rules:
      - name: context-as-argument
      - name: error-naming
      - name: error-return
      - name: indent-error-flow
      - name: range
      - name: receiver-naming
      - name: superfluous-else
      - name: time-naming
      - name: unreachable-code
      - name: var-declaration
    staticcheck:
      dot-import-whitelist:
      - github.com/onsi/ginkgo/v2
      - github.com/onsi/gomega
  exclusions:
    presets: [std-error-handling]
    rules:
    - linters: [forbidigo]
      path-except: ^internal/(effect/|integrity/|money/|spelling/|status/|safetext/|policy/([^/]+$|(arguments|deny|expr|levels|match|validate)/)|lifecycle/(decide|ledger)/)
    - linters: [forbidigo, unparam]
      path: _test\.go$
    # Kubernetes API types register themselves with their scheme builder.
    - linters: [gochecknoinits]
      path: ^api/

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
