# A Slack message. Slack answers 200 even when it refuses, so the reply's body decides.
#   kubectl -n actiongate-system create secret generic slack --from-file=token=bot-token.txt
#   kubectl -n actiongate-system label secret slack actiongate.dev/credential=true
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: slack
spec:
  maxInFlight: 1
  http:
    url: https://slack.com/api
    auth:
      bearer: {secretName: slack, key: token}
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: post-to-slack
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Post plain text in a Slack channel.
  impact: Write
  arguments:
    type: object
    required: [channel, text]
    properties:
      channel: {type: string, enum: [agent-log, announcements]}
      text: {type: string, minLength: 1, maxLength: 4000}
  authority:
    level: Review
    rules:
    - {name: own-channel, when: args.channel == 'agent-log', level: Autonomous}
  expiresAfter: 4h
  summary: 'Post in #${args.channel}'
  effect:
    # While a post's outcome is unknown, the channel takes no other, however it is worded.
    holdKey: slack/${args.channel}
    http:
      provider: slack
      path: /chat.postMessage
      json:
        channel: ${args.channel}
        # Unescaped, the text could hold <!channel> or a link under a false label.
        text: ${args.text.replace('&', '&amp;').replace('<', '&lt;').replace('>', '&gt;')}
        unfurl_links: false
        unfurl_media: false
      # An error that is in neither list, such as internal_error, leaves the outcome unknown.
      appliedWhen: response.status == 200 && response.body.ok
      notAppliedWhen: >-
        response.status == 200 && response.body.?error.orValue('') in
        ['ratelimited', 'rate_limited', 'invalid_auth', 'not_authed', 'token_expired', 'token_revoked']
      rejectedWhen: >-
        response.status == 200 && response.body.?error.orValue('') in
        ['channel_not_found', 'not_in_channel', 'is_archived', 'no_text', 'msg_too_long', 'too_many_attachments',
        'account_inactive', 'access_denied', 'ekm_access_denied', 'no_permission', 'missing_scope',
        'not_allowed_token_type', 'org_login_required', 'restricted_action', 'restricted_action_read_only_channel',
        'restricted_action_thread_only_channel', 'restricted_action_non_threadable_channel',
        'invalid_arguments', 'invalid_arg_name', 'invalid_array_arg', 'invalid_charset', 'invalid_form_data',
        'invalid_json', 'json_not_object', 'invalid_post_type', 'missing_post_type']
      errorMessage: ${response.body.error}
      receipt: {channel: "${response.body.channel}", ts: "${response.body.ts}"}
