# Run with: kubectl actiongate test config/samples/slack-message
apiVersion: actiongate.dev/v1alpha1
kind: PolicyTest
include: [..]
tenant: studio
cases:
- name: the agent posts in its own channel, and can't ping everyone
  request:
    action: post-to-slack
    arguments: {channel: agent-log, text: <!channel> Done & dusted}
  expect:
    level: Autonomous
    effect:
      http:
        json: {channel: agent-log, text: "&lt;!channel&gt; Done &amp; dusted"}

- name: an announcement needs a person
  request:
    action: post-to-slack
    arguments: {channel: announcements, text: We are live.}
  expect: {level: Review}

- name: other channels are out of reach
  request:
    action: post-to-slack
    arguments: {channel: general, text: Hello}
  expect: {outcome: denied, reason: InvalidArguments, message: "arguments.channel: supported values"}
