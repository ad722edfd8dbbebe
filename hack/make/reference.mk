GENERATE_DEPS += generate-reference

.PHONY: generate-reference
generate-reference: generate-api generate-manifests $(CRD_REF_DOCS)
	$(CRD_REF_DOCS) --log-level=ERROR --config=hack/reference/api.yaml --source-path=api --renderer=markdown --max-depth=20 --output-path=docs/reference/api.md
	@# The generator links to two types that no kind holds, and gives them no section.
	sed -i.bak -e 's/\[Hash\](#hash)/string/g' -e '/^- \[Preview\]/d' docs/reference/api.md && rm docs/reference/api.md.bak
	$(MAKE) --no-print-directory build
	hack/reference/cli.sh > docs/reference/cli.md
