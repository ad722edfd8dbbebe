package localcluster

// EtcdURL is where the cluster's store listens. Unlike the API server it is never restarted, so a watch on it has no gaps.
func (c *Cluster) EtcdURL() string { return c.plane.ControlPlane.Etcd.URL.String() }
