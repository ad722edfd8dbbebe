{{- /* Templates, and not crds/, because Helm never upgrades what is in crds/. */ -}}
{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "definitions/*.yaml" }}
{{- $crd := $.Files.Get $path | fromYaml }}
{{- $_ := set $crd.metadata.annotations "helm.sh/resource-policy" "keep" }}
---
{{ toYaml $crd }}
{{- else }}
{{- fail "the link config/chart/definitions was not followed; install the package that `helm package config/chart` makes" }}
{{- end }}
{{- end }}
