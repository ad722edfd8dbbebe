# Run with: kubectl actiongate test config/samples/github-issue
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
cases:
- name: an issue is opened at once, and people are told
  request:
    action: open-issue
    arguments: {repository: website, title: A broken link}
  expect:
    outcome: allowed
    level: Notify
    notify: true
    effect:
      http:
        url: https://api.github.com/repos/your-organization/website/issues
        json: {title: A broken link}

- name: the repository can't lead out of the organization
  request:
    action: open-issue
    arguments: {repository: ../other/website, title: A broken link}
  expect: {outcome: denied, reason: InvalidEffect, message: would leave its place}
