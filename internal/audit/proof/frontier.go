package proof

import "golang.org/x/mod/sumdb/tlog"

// Frontier computes the root of a tree from its leaves in order, and keeps one hash for each level.
type Frontier struct {
	N int64
	// subtrees has the root of each complete subtree, the largest first.
	subtrees []tlog.Hash
}

// Add appends a leaf.
func (f *Frontier) Add(hash tlog.Hash) {
	for size := f.N; size&1 == 1; size >>= 1 {
		last := len(f.subtrees) - 1
		hash, f.subtrees = tlog.NodeHash(f.subtrees[last], hash), f.subtrees[:last]
	}
	f.N, f.subtrees = f.N+1, append(f.subtrees, hash)
}

// Root is zero for an empty tree.
func (f *Frontier) Root() (root tlog.Hash) {
	for i := len(f.subtrees) - 1; i >= 0; i-- {
		if i == len(f.subtrees)-1 {
			root = f.subtrees[i]
		} else {
			root = tlog.NodeHash(f.subtrees[i], root)
		}
	}
	return root
}
