// Package upgrade lets replicas of two versions run side by side: what a replica may not understand, it leaves alone.
//
// A replica works only while the installed CRDs have its own schema version. That covers new fields, values and kinds
// at once. A rollback brings the old CRDs back and leaves what was stored meanwhile, so that is checked as well:
// a record by its seals, and a definition, policy or Provider by its fields.
package upgrade

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/api/v1alpha1"
	"actiongate.dev/actiongate/internal/status"
)

const (
	RequestsCRD = "actionrequests." + v1alpha1.Group
	policiesCRD = "actionpolicies." + v1alpha1.Group
)

// CRD returns an empty object for reading a CustomResourceDefinition's metadata.
func CRD() *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{
		TypeMeta: metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"},
	}
}

var knownCRDs = func() (names []string) {
	scheme := runtime.NewScheme()
	utilruntime.Must(v1alpha1.AddToScheme(scheme))
	for kind := range scheme.KnownTypes(v1alpha1.GroupVersion) {
		if scheme.Recognizes(v1alpha1.GroupVersion.WithKind(kind + "List")) {
			resource, _ := meta.UnsafeGuessKindToResource(v1alpha1.GroupVersion.WithKind(kind))
			names = append(names, resource.GroupResource().String())
		}
	}
	return names
}()

// Versions has the schema version of each of the gate's CRDs, by name. It is 0 for a missing or unlabelled one.
type Versions map[string]int

// Installed reads the versions of the CRDs, those of kinds that this build doesn't know included.
func Installed(ctx context.Context, reader client.Reader) (Versions, error) {
	crds := &metav1.PartialObjectMetadataList{TypeMeta: CRD().TypeMeta}
	crds.Kind += "List"
	err := reader.List(ctx, crds, client.HasLabels{v1alpha1.LabelSchemaVersion}, client.UnsafeDisableDeepCopy)
	if err != nil {
		return nil, fmt.Errorf("reading the CRDs' schema version: %w", err)
	}
	versions := Versions{}
	for _, name := range knownCRDs {
		versions[name] = 0
	}
	for i := range crds.Items {
		versions[crds.Items[i].Name] = versionOf(&crds.Items[i])
	}
	return versions, nil
}

func versionOf(crd *metav1.PartialObjectMetadata) int {
	version, _ := strconv.Atoi(crd.Labels[v1alpha1.LabelSchemaVersion])
	return version
}

// Mismatch returns the first CRD that doesn't have the given version, or "".
func (v Versions) Mismatch(version int) string {
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if v[name] != version {
			return name
		}
	}
	return ""
}

func (v Versions) Describe(name string) string {
	if v[name] == 0 {
		return "CRD " + name + " is missing or has no schema version"
	}
	return fmt.Sprintf("CRD %s has schema version %d", name, v[name])
}

// Check returns a Stop unless every CRD has this build's version.
func (v Versions) Check() error {
	name := v.Mismatch(v1alpha1.SchemaVersion)
	if name == "" {
		return nil
	}
	return status.Wait(v1alpha1.ReasonUpgradePending,
		fmt.Sprintf("An upgrade or rollback is under way: %s, and this replica of the operator has version %d.",
			v.Describe(name), v1alpha1.SchemaVersion),
		"Wait for the upgrade to finish. "+
			"If this lasts, the platform team must install the CRDs and the operator of one release.")
}

func Check(ctx context.Context, reader client.Reader) error {
	versions, err := Installed(ctx, reader)
	return cmp.Or(err, versions.Check())
}

// Start has the cache watch the CRDs. It fails under CRDs of another version, so that a rollout of the wrong image
// stalls and leaves the working replicas in place.
func Start(ctx context.Context, live client.Reader, informers cache.Informers) error {
	versions, err := Installed(ctx, live)
	if err != nil {
		return err
	}
	if name := versions.Mismatch(v1alpha1.SchemaVersion); name != "" {
		return fmt.Errorf("%s, and this operator needs version %d. Install the CRDs and the operator of one release. "+
			"After a rollback, delete the CRDs of kinds that only the newer release has",
			versions.Describe(name), v1alpha1.SchemaVersion)
	}
	_, err = informers.GetInformer(ctx, CRD())
	return err
}
