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

-- One row for each request, made from its latest entry, for the inbox's lists. Nothing in it is proved.
CREATE TABLE actiongate_requests (
    key        text COLLATE "C" PRIMARY KEY,
    position   bigint NOT NULL,
    tenant     text COLLATE "C" NOT NULL,
    request    text COLLATE "C" NOT NULL,
    phase      text COLLATE "C" NOT NULL,
    notice     boolean NOT NULL,
    created_at timestamptz NOT NULL,
    -- When it was first sent, and on whose authority, as JSON. Both are NULL where nothing was applied.
    ran_at     timestamptz,
    basis      text COLLATE "C",
    -- The names of its Approvals, which notifications link to.
    approvals  text[] COLLATE "C",
    -- What a search looks in, or NULL once the entry is erased.
    words      text COLLATE "C"
);

CREATE INDEX ON actiongate_requests (created_at, key);
CREATE INDEX ON actiongate_requests (tenant, created_at, key);
CREATE INDEX ON actiongate_requests (phase, created_at, key);
CREATE INDEX ON actiongate_requests (tenant, phase, created_at, key);
CREATE INDEX ON actiongate_requests (created_at, key) WHERE notice;
CREATE INDEX ON actiongate_requests (tenant, created_at, key) WHERE notice;
CREATE INDEX ON actiongate_requests (tenant, basis, ran_at, key) WHERE basis IS NOT NULL;
CREATE INDEX ON actiongate_requests (ran_at) WHERE basis IS NOT NULL;
CREATE INDEX ON actiongate_requests (request);
CREATE INDEX ON actiongate_requests (tenant, ran_at) WHERE words IS NULL;
CREATE INDEX ON actiongate_requests USING gin (approvals) WHERE approvals IS NOT NULL;

-- How many requests ran on each basis in each hour, so that the overview doesn't read every one.
CREATE TABLE actiongate_hours (
    hour     timestamptz,
    tenant   text COLLATE "C",
    basis    text COLLATE "C",
    requests bigint NOT NULL,
    PRIMARY KEY (hour, tenant, basis)
);

CREATE INDEX ON actiongate_hours (hour) WHERE requests = 0;

-- +goose StatementBegin
CREATE FUNCTION actiongate_count() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO actiongate_hours AS counted
        SELECT date_trunc('hour', ran_at, 'UTC'), tenant, basis, count(*) * TG_ARGV[0]::int
        FROM changed WHERE basis IS NOT NULL GROUP BY 1, 2, 3
    ON CONFLICT (hour, tenant, basis) DO UPDATE SET requests = counted.requests + excluded.requests;
    -- A basis can name a person, so it goes with the last record that had it.
    DELETE FROM actiongate_hours WHERE requests = 0;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER count_inserted AFTER INSERT ON actiongate_requests REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION actiongate_count('1');
CREATE TRIGGER count_updated AFTER UPDATE ON actiongate_requests REFERENCING NEW TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION actiongate_count('1');
CREATE TRIGGER discount_updated AFTER UPDATE ON actiongate_requests REFERENCING OLD TABLE AS changed
    FOR EACH STATEMENT EXECUTE FUNCTION actiongate_count('-1');

-- Erasing an entry's content erases the words that were copied from it.
-- +goose StatementBegin
CREATE FUNCTION actiongate_unlist() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE actiongate_requests SET words = NULL, basis = NULL, phase = '', notice = false
    WHERE key = OLD.key AND position = OLD.position;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER unlist_erased AFTER UPDATE OF content ON actiongate_log
    FOR EACH ROW WHEN (NEW.content IS NULL) EXECUTE FUNCTION actiongate_unlist();
