HELM_VERSION := v4.2.0
HELM := $(CACHE)/helm-$(HELM_VERSION)/bin/helm

GENERATE_DEPS += generate-manifests
TEST_DEPS += bin/tools/helm

# $(call render,template,file,flags) writes one of the chart's templates where kustomize reads it.
render = { echo '\# Generated from config/chart by `make generate`. Do not edit.'; \
	$(HELM) template actiongate config/chart --namespace actiongate-system --show-only templates/$(1) $(3) \
	2> >(grep -v 'symbolic link' >&2) | grep -v -e '^\# Source:' -e '^$$'; } > config/$(2)

.PHONY: generate-manifests
generate-manifests: $(HELM)
	@$(call render,operator-rbac.yaml,rbac/operator.yaml)
	@$(call render,roles.yaml,rbac/roles.yaml)
	@$(call render,operator.yaml,manager/operator.yaml)
	@$(call render,webhooks.yaml,webhook/webhooks.yaml)
	@$(call render,certificate.yaml,components/cert-manager/certificate.yaml,--set certManager.enabled=true)
	@$(call render,network-policy.yaml,components/network-policy/network-policy.yaml,--set networkPolicy.enabled=true)

bin/tools/helm: $(HELM)
	@mkdir -p $(@D)
	ln -sf $< $@

$(HELM):
ifneq ($(shell command -v micromamba),)
	micromamba create --quiet --yes --prefix $(@:/bin/helm=) --channel conda-forge kubernetes-helm=$(HELM_VERSION:v%=%)
else
	GOBIN=$(@D) go install -ldflags '-X helm.sh/helm/v4/internal/version.version=$(HELM_VERSION)' helm.sh/helm/v4/cmd/helm@$(HELM_VERSION)
endif
