-- +goose Up

-- One row for each leaf of the Merkle tree. Only position, digest, hashes and content are proved; the other columns
-- are for finding a row. An erased record keeps its key, tenant, request and owns_name, and has no action, requester or
-- phase. The entry that accounts for it has a tenant and a request, and no key.
CREATE TABLE actiongate_log (
    position  bigint PRIMARY KEY,
    digest    text COLLATE "C" NOT NULL UNIQUE,
    -- The leaf's hash, and then that of each subtree which this leaf completes, 32 bytes each.
    hashes    bytea NOT NULL,
    -- The entry as JSON, or NULL once it is erased. It is not jsonb, which would refuse some strings and reword numbers.
    content   text,

    key       text COLLATE "C" NOT NULL,
    tenant    text COLLATE "C" NOT NULL,
    request   text COLLATE "C" NOT NULL,
    -- True where the entry is that of an Operation, and so keeps its name used.
    owns_name boolean NOT NULL,
    action    text COLLATE "C" NOT NULL,
    requester text COLLATE "C" NOT NULL,
    phase     text COLLATE "C" NOT NULL,
    ended_at  timestamptz NOT NULL
);

CREATE INDEX actiongate_log_name ON actiongate_log (tenant, request, owns_name, position);

-- The latest signed checkpoint. Whoever appends locks this row.
CREATE TABLE actiongate_head (
    single     boolean PRIMARY KEY DEFAULT true CHECK (single),
    checkpoint text NOT NULL
);

INSERT INTO actiongate_head (checkpoint) VALUES ('');
