# A GitHub issue: an action with no target, at a provider whose 403 may only mean "slow down".
#   kubectl -n actiongate-system create secret generic github --from-file=token=github-token.txt
#   kubectl -n actiongate-system label secret github actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: github
spec:
  maxInFlight: 1
  http:
    # No action can reach outside this path, whatever the token allows.
    url: https://api.github.com/repos/your-organization
    headers: {Accept: application/vnd.github+json, X-GitHub-Api-Version: "2022-11-28"}
    auth:
      bearer: {secretName: github, key: token}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: open-issue
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Open an issue in one of the organization's repositories.
  impact: Write
  arguments:
    type: object
    required: [repository, title]
    properties:
      repository: {type: string, maxLength: 100}
      title: {type: string, minLength: 1, maxLength: 256}
      body: {type: string, maxLength: 20000, default: ""}
  authority:
    level: Notify
  summary: 'Open an issue in ${args.repository}: ${args.title}'
  effect:
    # While an issue's outcome is unknown, one with the same title waits.
    holdKey: github/${args.repository.lowerAscii()}/${args.title.lowerAscii()}
    http:
      provider: github
      path: /${args.repository}/issues
      json:
        title: ${args.title}
        body: "${args.body}\n\n<!-- ${operation.key} -->"
      # The gate waits as long as the headers say, or a minute for a secondary limit that has none.
      notAppliedWhen: >-
        response.status == 403 &&
        ('retry-after' in response.headers || response.headers[?'x-ratelimit-remaining'].orValue('') == '0' ||
        response.body.message.contains('secondary rate limit'))
      # GitHub redirects a call to a repository that was renamed or moved, and opens nothing.
      rejectedWhen: response.status in [301, 307, 308]
      errorMessage: ${response.body.message}
      receipt: {number: "${response.body.number}", url: "${response.body.html_url}"}
      # The newest issues can show that it was opened, but never that it wasn't: hence no absentWhen.
      lookup:
        path: /${args.repository}/issues
        query: {state: all, per_page: "30"}
        appliedWhen: >-
          response.status == 200 &&
          response.body.exists(issue, issue.body != null && issue.body.contains(operation.key))
        receipt:
          url: ${response.body.filter(issue, issue.body != null && issue.body.contains(operation.key))[0].html_url}
