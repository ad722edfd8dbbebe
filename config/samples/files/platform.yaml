# Tools of an MCP server: the official filesystem server, 2026.8.31, behind a bridge (see docs/tools.md).
#   kubectl -n actiongate-system create secret generic files --from-file=key=api-key.txt
#   kubectl -n actiongate-system label secret files actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: files
spec:
  namespaceSelector:   # one tenant, so every file is that tenant's
    matchLabels: {kubernetes.io/metadata.name: studio}
  mcp:
    url: http://files.tools.svc:8080/mcp
    auth:
      header: {name: X-API-Key, secretName: files, key: key}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: files-read-text-file
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Read a text file.
  impact: Read
  tool: {name: read_text_file, passthrough: true}
  arguments:
    type: object
    required: [path]
    properties:
      path: {type: string, maxLength: 253}
  authority:
    level: Autonomous
  expiresAfter: 5m
  summary: Read ${args.path}
  effect:
    mcp:
      provider: files
      tool: read_text_file
      toolHash: sha256:1d8b2b6ca5e1073726f4f41ba61ac8c888d2867157d6cf12547c55051c7f482a
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: files-write-file
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Create a text file, or replace one.
  impact: Write
  tool: {name: write_file, passthrough: true}
  arguments:
    type: object
    required: [path, content]
    properties:
      # One spelling for each file, so that two requests for it take the same hold.
      path: {type: string, maxLength: 253, pattern: '^(/[\w-][\w.-]*)+$'}
      content: {type: string}
  targets:
  - role: file
    name: ${args.path}
    optional: true
    mcp:
      provider: files
      kind: File
      tool: read_text_file
      toolHash: sha256:1d8b2b6ca5e1073726f4f41ba61ac8c888d2867157d6cf12547c55051c7f482a
      arguments: {path: "${target.name}"}
      missingWhen: response.isError && response.text.startsWith('ENOENT')
    version: target.body   # so an approval is for the contents that it replaces
  authority:
    level: Review
  # The quote shows approvers how a file's start has changed. It also goes, unredacted, to notification channels and
  # the audit record, so take it out if a file may hold a secret.
  summary: >-
    ${targets.file.version == 'absent' ? 'Create ' + args.path :
    'Replace ' + args.path + ', which begins: ' +
    targets.file.text.substring(0, size(targets.file.text) < 200 ? size(targets.file.text) : 200)}
  effect:
    mcp:
      provider: files
      tool: write_file
      toolHash: sha256:7b912840bf28bc44ce107f55630d64b645ad78ed92be02185b7ca9143bb0b917
      # The server checks the path before it writes. Any other error may have come halfway.
      rejectedWhen: response.isError && response.text.startsWith('Access denied')
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata:
  name: file-writes
spec:
  match:
    targetKinds: [File]
  rules:
  - name: scripts
    when: targets.file.name.endsWith('.sh')
    level: Forbidden
    message: Agents don't write scripts.
  budgets:
  - {name: daily-count, limit: 200, window: 24h, level: Forbidden}
