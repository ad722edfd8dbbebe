apiVersion: actiongate.dev/v1alpha1
kind: ActionRequest
metadata: {name: update-the-notes, namespace: studio}
spec:
  action: files-write-file
  arguments: {path: /data/notes.txt, content: The launch is on Friday.}
