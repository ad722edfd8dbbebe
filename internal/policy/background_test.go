package policy_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/policy"
)

const webDeployment = `
metadata:
  name: web
  namespace: studio
  generation: 1
  creationTimestamp: "2026-01-02T03:04:05Z"
  finalizers: [a]
  labels: {app: web}
  annotations: {api-token: hunter22, note: "db_password=hunter22", plain: old}
spec:
  replicas: 3
  template:
    spec:
      containers:
      - {name: proxy, image: "proxy:1", args: [--token, hunter22, --port, "80"]}
      - name: app
        image: app:1
        env: [{name: DB_PASS, value: hunter22}]
        ports: [{containerPort: 53, protocol: TCP}, {containerPort: 53, protocol: UDP}]
`

// oneObject answers every read of the cluster with the same object.
type oneObject struct {
	policy.World
	manifest string
}

func (o oneObject) Object(
	context.Context, schema.GroupVersionKind, string, string,
) (*unstructured.Unstructured, error) {
	object := &unstructured.Unstructured{}
	return object, yaml.Unmarshal([]byte("apiVersion: apps/v1\nkind: Deployment\n"+o.manifest), object)
}

func earlierValues(t *testing.T, manifest, role, effect string) (values []string) {
	t.Helper()
	w := newWorld(t, effect)
	w.World = oneObject{manifest: manifest}
	w.records = map[string]string{"web": `{"stage":"draft","owner":{"id":7},"secret":"hunter22"}`}
	if err := yaml.UnmarshalStrict([]byte("[{role: it, "+role+"}]"), &w.definition.Spec.Targets); err != nil {
		t.Fatal(err)
	}
	_, verdict, err := w.evaluate(t, map[string]any{"password": "swordfish"}, func(spec *v1alpha1.ActionRequestSpec) {
		spec.Targets = []v1alpha1.TargetReference{{Name: "web"}}
	})
	if err != nil || verdict.Stop != nil {
		t.Fatalf("%s is refused: %v, %v", effect, err, verdict.Stop)
	}
	for _, value := range verdict.EarlierValues() {
		values = append(values, fmt.Sprintf("%d %s=%s", value.Part, value.Path, ptr.Deref(value.Before, "unset")))
	}
	return values
}

const deploymentRole = "kubernetes: {apiVersion: apps/v1, kind: Deployment}"

func TestEarlierValuesOfAnObject(t *testing.T) {
	const first = "0 spec.template.spec.containers[0]"
	containers := func(list string) string { return "{spec: {template: {spec: {containers: [" + list + "]}}}}" }
	for change, want := range map[string][]string{
		"merge: {spec: {replicas: 0, paused: true}}": {"0 spec.paused=unset", "0 spec.replicas=3"},
		"merge: {metadata: {finalizers: [b]}}":       {`0 metadata.finalizers=["a"]`},
		"strategic: {metadata: {finalizers: [b]}}":   nil,
		"merge: {metadata: {annotations: {api-token: a, note: b, plain: '${args.password}'}}}": {
			"0 metadata.annotations.api-token=[REDACTED]", "0 metadata.annotations.note=[REDACTED]",
			"0 metadata.annotations.plain=[REDACTED]",
		},
		"strategic: " + containers("{name: app, image: 'app:2'}"): {
			first + ".image=app:1", first + ".name=app",
		},
		"strategic: " + containers("{name: new, image: 'new:1'}"): {
			first + ".image=unset", first + ".name=unset",
		},
		"strategic: " + containers("{name: '${args.password}'}"):                               nil,
		"strategic: " + containers("{name: app, ports: [{containerPort: 53, protocol: UDP}]}"): {first + ".name=app"},
		"strategic: " + containers("{name: app, env: [{name: DB_PASS, value: x}]}"): {
			first + ".env[0].name=DB_PASS", first + ".env[0].value=[REDACTED]", first + ".name=app",
		},
		"strategic: " + containers("{name: proxy, $patch: delete}"): {
			first + `={"args":["--token","[REDACTED]","--port","80"],"image":"proxy:1","name":"proxy"}`,
		},
		"delete: true": {
			"0 metadata.creationTimestamp=2026-01-02T03:04:05Z", "0 metadata.labels.app=web", "0 spec.replicas=3",
		},
	} {
		got := earlierValues(t, webDeployment, deploymentRole, "changes: [{target: it, "+change+"}]")
		NewWithT(t).Expect(got).To(Equal(want), change)
	}
	whole := earlierValues(t, webDeployment, deploymentRole, `changes: [{target: it, merge: {spec: "${null}"}}]`)
	NewWithT(t).Expect(whole).To(ConsistOf(And(ContainSubstring("DB_PASS"), Not(ContainSubstring("hunter22")))))
}

func TestEarlierValuesOfARecordNeedACertainMatch(t *testing.T) {
	const role = `http: {provider: api, path: "/quotes/${target.name}"}, version: target.body.stage, tenant: "true"`
	for call, want := range map[string][]string{
		"method: PATCH, path: /quotes/web, json: {stage: sent, other: 1, owner: 8}": {"1 stage=draft"},
		"method: PUT, path: /quotes/web/stage, json: {stage: sent}":                 {"1 stage=draft"},
		"method: DELETE, path: /quotes/web": {
			"1 secret=[REDACTED]", "1 stage=draft",
		},
		"method: POST, path: /quotes/web, json: {stage: sent}":                           nil,
		"method: PUT, path: /quotes/web/parent, json: {stage: sent}":                     nil,
		"method: PATCH, path: /quotes/other, json: {stage: sent}":                        nil,
		"method: PATCH, path: /quotes/web, headers: {X-Account: b}, json: {stage: sent}": nil,
	} {
		got := earlierValues(t, "", role,
			"{http: {provider: api, path: /mail}, changes: [{target: it, http: {"+call+"}}]}")
		NewWithT(t).Expect(got).To(Equal(want), call)
	}
}

func TestEarlierValuesAreBounded(t *testing.T) {
	var held, written []string
	for i := range 300 {
		held = append(held, fmt.Sprintf("k%d: %s", i, strings.Repeat("é", 2000)))
		written = append(written, fmt.Sprintf("k%d: x", i))
	}
	manifest := "metadata: {name: web, namespace: studio, generation: 1}\nspec: {" + strings.Join(held, ", ") + "}"
	got := earlierValues(t, manifest, deploymentRole,
		"changes: [{target: it, merge: {spec: {"+strings.Join(written, ", ")+"}}}]")
	NewWithT(t).Expect(len(strings.Join(got, ""))).To(BeNumerically("~", 24<<10, 2<<10))
	NewWithT(t).Expect(got).To(HaveEach(HaveSuffix("é…")))
}

func TestACallWithNoChangesCostsNoBackground(t *testing.T) {
	verdict, _ := newWorld(t, "http: {provider: api, path: /mail, json: {a: b}}").allow(t, map[string]any{})
	if allocations := testing.AllocsPerRun(10, func() { verdict.EarlierValues() }); allocations > 0 {
		t.Errorf("it made %v allocations", allocations)
	}
}
