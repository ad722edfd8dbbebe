package localcluster

import "syscall"

// PauseAPIServer freezes kube-apiserver with SIGSTOP. Connections stay open, and calls wait.
func (c *Cluster) PauseAPIServer() error { return c.tether.signal("kube-apiserver", syscall.SIGSTOP) }

// ResumeAPIServer ends a PauseAPIServer. It does nothing to a server that is running.
func (c *Cluster) ResumeAPIServer() error { return c.tether.signal("kube-apiserver", syscall.SIGCONT) }

// PauseEtcd freezes etcd with SIGSTOP. The API server still answers what it can from its caches.
func (c *Cluster) PauseEtcd() error { return c.tether.signal("etcd", syscall.SIGSTOP) }

// ResumeEtcd ends a PauseEtcd. It does nothing to a store that is running.
func (c *Cluster) ResumeEtcd() error { return c.tether.signal("etcd", syscall.SIGCONT) }
