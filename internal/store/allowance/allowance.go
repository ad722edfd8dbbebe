// Package allowance bounds what requests store in the cluster. Each leader counts its tenants' bytes and publishes
// them in a ConfigMap, and every replica's admission holds new requests to that and to each requester's rate.
package allowance

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"actiongate.dev/actiongate/internal/cluster/reader"
)

const (
	// ConfigMapName is in the operator's namespace, and Label is its value of v1alpha1.LabelRecord.
	ConfigMapName = "actiongate-stored"
	Label         = "stored"
	// limitsEntry has a dot, which no tenant's name does.
	limitsEntry = "limits.v1"

	// WarnAt is the part of an allowance from which doctor warns. The alert has the same.
	WarnAt = 0.7
	// Remedy is what the platform team can do about an allowance that is used up.
	Remedy = "move ended requests out with --archive-url, delete old ones with --retention, or raise "

	// MinLimit holds a few requests. A smaller limit is a slip, such as a missing unit.
	MinLimit Bytes = 64 << 10
)

// Bytes is a size, and a flag's value such as 128Mi.
type Bytes int64

func (b Bytes) String() string { return resource.NewQuantity(int64(b), resource.BinarySI).String() }

// Rounded is for people to read.
func (b Bytes) Rounded() string {
	if b < 1<<20 {
		return fmt.Sprintf("%d KiB", b>>10)
	}
	return fmt.Sprintf("%.1f MiB", float64(b)/(1<<20))
}

func (*Bytes) Type() string { return "size" }

func (b *Bytes) Set(text string) error {
	size, err := resource.ParseQuantity(text)
	if err != nil || Bytes(size.Value()) < MinLimit {
		return fmt.Errorf("must be a size of at least %s, such as 128Mi or 2Gi", MinLimit)
	}
	*b = Bytes(size.Value())
	return nil
}

// Limits are the bytes that one tenant may store, and all together.
type Limits struct {
	Tenant Bytes `json:"tenant"`
	Total  Bytes `json:"total"`
}

// Use is what one tenant stores. Open is the part of All that has not ended.
type Use struct {
	All  Bytes `json:"all"`
	Open Bytes `json:"open,omitempty"`
}

// Report is what the leaders have published. Limits is zero before the first has counted.
type Report struct {
	Limits  Limits
	Tenants map[string]Use
}

// Total is the sum over all tenants.
func (r Report) Total() (total Bytes) {
	for _, use := range r.Tenants {
		total += use.All
	}
	return total
}

// Read returns an empty Report where nothing has been published.
func Read(ctx context.Context, source client.Reader, namespace string) (Report, error) {
	stored, err := reader.Find[corev1.ConfigMap](ctx, source, namespace, ConfigMapName)
	return parse(stored), err
}

// parse leaves out a damaged entry, which its leader then publishes again.
func parse(stored *corev1.ConfigMap) Report {
	report := Report{Tenants: map[string]Use{}}
	if stored == nil {
		return report
	}
	for entry, text := range stored.Data {
		var use Use
		if entry == limitsEntry {
			_ = json.Unmarshal([]byte(text), &report.Limits)
		} else if json.Unmarshal([]byte(text), &use) == nil {
			report.Tenants[entry] = use
		}
	}
	return report
}

const (
	// keyBytes is the length of a record's key in etcd, less its namespace and name.
	keyBytes = 40
	// typeBytes is the length of apiVersion and kind, which a decoder may have cleared.
	typeBytes = 58
)

// Size is about what etcd holds of a record, which is its JSON.
func Size(record client.Object) Bytes {
	encoded, _ := json.Marshal(record) // It was decoded from JSON.
	size := len(encoded) + keyBytes + len(record.GetNamespace()) + len(record.GetName())
	if record.GetObjectKind().GroupVersionKind().Empty() {
		size += typeBytes
	}
	return Bytes(size)
}
