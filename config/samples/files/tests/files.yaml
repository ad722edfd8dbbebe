# Run with: kubectl actiongate test config/samples/files
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
records:
- {provider: files, name: /data/notes.txt, body: The launch is on Monday.}
cases:
- name: a read runs at once
  request:
    action: files-read-text-file
    arguments: {path: /data/notes.txt}
  expect:
    outcome: allowed
    effect:
      mcp: {tool: read_text_file, arguments: {path: /data/notes.txt}}

- name: a write needs a review, which says what it replaces
  request: &write
    action: files-write-file
    arguments: {path: /data/notes.txt, content: The launch is on Friday.}
  expect:
    outcome: requires_review
    summary: "Replace /data/notes.txt, which begins: The launch is on Monday."
    effect:
      mcp: {tool: write_file, arguments: {path: /data/notes.txt, content: The launch is on Friday.}}

- name: so does a new file
  request:
    action: files-write-file
    arguments: {path: /data/plan.txt, content: Ship it.}
  expect: {outcome: requires_review, summary: Create /data/plan.txt}

- name: a script is forbidden
  request:
    action: files-write-file
    arguments: {path: /data/run.sh, content: echo}
  expect: {outcome: denied, reason: Forbidden, rules: [file-writes/scripts]}

- name: a path has one spelling
  request:
    action: files-write-file
    arguments: {path: /data/old/../notes.txt, content: Hidden.}
  expect: {outcome: denied, reason: InvalidArguments}

- name: the 201st write in a day is denied
  spent: [{budget: file-writes/daily-count, amount: 200}]
  request: *write
  expect: {outcome: denied, reason: BudgetExceeded}
