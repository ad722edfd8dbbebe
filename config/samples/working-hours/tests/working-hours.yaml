# Run with: kubectl actiongate test config/samples/working-hours
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
cases:
- name: it may go from 9:00 in Berlin, which in winter is 8:00 UTC
  now: "2026-01-05T08:00:00Z"
  request:
    action: announce
    arguments: {text: Our new price list is out.}
  expect: {outcome: requires_review}

- name: a minute earlier it waits
  now: "2026-01-05T07:59:00Z"
  request:
    action: announce
    arguments: {text: Our new price list is out.}
  expect: {outcome: requires_review, precondition: office-is-open}

- name: in summer the office opens an hour earlier by UTC
  now: "2026-07-06T07:00:00Z"
  request:
    action: announce
    arguments: {text: Our new price list is out.}
  expect: {outcome: requires_review}

- name: and closes an hour earlier
  now: "2026-07-06T15:00:00Z"
  request:
    action: announce
    arguments: {text: Our new price list is out.}
  expect: {outcome: requires_review, precondition: office-is-open}

- name: on Saturday it waits
  now: "2026-01-10T11:00:00Z"
  request:
    action: announce
    arguments: {text: Our new price list is out.}
  expect: {outcome: requires_review, precondition: office-is-open}
