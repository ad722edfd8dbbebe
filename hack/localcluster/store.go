package localcluster

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

// Stored returns what etcd holds under a prefix that ends in a slash, by key.
func (c *Cluster) Stored(ctx context.Context, prefix string) (map[string][]byte, error) {
	var reply struct{ KVs []etcdEntry }
	// "0" is the character after the slash.
	if err := c.callEtcd(ctx, "range",
		etcdEntry{Key: []byte(prefix), RangeEnd: []byte(prefix[:len(prefix)-1] + "0")}, &reply); err != nil {
		return nil, err
	}
	stored := map[string][]byte{}
	for _, entry := range reply.KVs {
		stored[string(entry.Key)] = entry.Value
	}
	return stored, nil
}

// Store writes past the API server, as restoring etcd does, so UIDs and statuses stay. A nil value deletes the key.
func (c *Cluster) Store(ctx context.Context, key string, value []byte) error {
	method := "put"
	if value == nil {
		method = "deleterange"
	}
	return c.callEtcd(ctx, method, etcdEntry{Key: []byte(key), Value: value}, &struct{}{})
}

type etcdEntry struct {
	Key      []byte `json:"key"`
	RangeEnd []byte `json:"range_end,omitempty"`
	Value    []byte `json:"value,omitempty"`
}

func (c *Cluster) callEtcd(ctx context.Context, method string, entry etcdEntry, reply any) error {
	body, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	address := c.EtcdURL() + "/v3/kv/" + method
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("etcd answered %s of %s with %s", method, entry.Key, response.Status)
	}
	return json.NewDecoder(response.Body).Decode(reply)
}
