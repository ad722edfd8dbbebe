# An announcement that goes out only while the Berlin office is open. Outside those hours a request waits, and people
# can approve it meanwhile. The API is made up.
apiVersion: actiongate.dev/v1alpha1
kind: Provider
metadata:
  name: announcements
spec:
  http:
    url: https://announcements.example.com/api
---
apiVersion: actiongate.dev/v1alpha1
kind: ActionDefinition
metadata:
  name: announce
  annotations: {kustomize.toolkit.fluxcd.io/substitute: disabled}
spec:
  description: Publish an announcement to customers.
  impact: Write
  arguments:
    type: object
    required: [text]
    properties:
      text: {type: string, minLength: 1, maxLength: 2000}
  authority:
    level: Review
  # Long enough to wait from Friday evening until Monday morning. The default is 24h.
  expiresAfter: 4d
  summary: Publish an announcement to customers
  effect:
    http:
      provider: announcements
      path: /announcements
      json:
        reference: ${operation.key}
        text: ${args.text}
---
# Add any action to match.actions to give it the same hours.
apiVersion: actiongate.dev/v1alpha1
kind: ActionPolicy
metadata:
  name: working-hours
spec:
  match:
    actions: [announce]
  preconditions:
  - name: office-is-open
    # Sunday is day 0. A named zone follows daylight saving time.
    require: >-
      now.getDayOfWeek('Europe/Berlin') in [1, 2, 3, 4, 5] &&
      now.getHours('Europe/Berlin') >= 9 && now.getHours('Europe/Berlin') < 17
    outcome: wait
    message: It goes out only from Monday to Friday, 9:00 to 17:00 in Berlin.
