package localcluster

import (
	"errors"
	"os"
)

// SnapshotEtcd copies etcd's data into an empty directory while etcd is paused, as a snapshot of its volume would.
func (c *Cluster) SnapshotEtcd(dir string) error {
	if err := c.PauseEtcd(); err != nil {
		return err
	}
	return errors.Join(os.CopyFS(dir, os.DirFS(c.state("etcd"))), c.ResumeEtcd())
}

// RestoreEtcd starts the control plane again on a snapshot, at the same addresses. Operators are left as they are.
func (c *Cluster) RestoreEtcd(dir string) error {
	etcd, server := c.plane.ControlPlane.Etcd, c.plane.ControlPlane.APIServer
	if err := server.Stop(); err != nil {
		return err
	}
	if err := etcd.Stop(); err != nil {
		return err
	}
	data := c.state("etcd")
	err := errors.Join(os.RemoveAll(data), os.CopyFS(data, os.DirFS(dir)), os.Chmod(data, 0o700))
	if err != nil {
		return err
	}
	if err := etcd.Start(); err != nil {
		return err
	}
	return server.Start()
}
