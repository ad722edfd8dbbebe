# Run with: kubectl actiongate test config/samples/email
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
cases:
- name: mail to colleagues needs no review, and its text stays text
  request:
    action: send-email
    arguments: {to: [founder@studio.example], subject: Notes, body: <b>Scope</b> & budget}
  expect:
    level: Autonomous
    effect:
      smtp:
        subject: Notes
        text: <b>Scope</b> & budget
        html: '<p style="white-space: pre-wrap">&lt;b&gt;Scope&lt;/b&gt; &amp; budget</p>'

- name: one outsider in copy needs a person
  request:
    action: send-email
    arguments: {to: [founder@studio.example], cc: [buyer@acme.example], subject: Notes, body: Hello}
  expect: {level: Review, rules: []}

- name: a domain that only ends like ours is outside
  request:
    action: send-email
    arguments: {to: [founder@not-studio.example], subject: Notes, body: Hello}
  expect: {level: Review}

- name: one entry can't hold two addresses
  request:
    action: send-email
    arguments: {to: ["buyer@acme.example,founder@studio.example"], subject: Notes, body: Hello}
  expect: {outcome: denied, reason: InvalidArguments, message: "arguments.to[0]: should match"}
