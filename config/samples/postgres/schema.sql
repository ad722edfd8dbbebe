-- The sample's tables, and all the rights that the gate's role needs. Run it as the database's owner, after
--   CREATE ROLE gate LOGIN PASSWORD '…';
CREATE TABLE customers (
  id       text PRIMARY KEY,
  tenant   text NOT NULL,
  name     text NOT NULL,
  email    text NOT NULL UNIQUE,
  disputed boolean NOT NULL DEFAULT false
);
CREATE TABLE customer_notes (
  id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  customer text NOT NULL REFERENCES customers,
  author   text NOT NULL,
  note     text NOT NULL
);
INSERT INTO customers (id, tenant, name, email) VALUES ('C-9', 'studio', 'Acme', 'buyer@acme.exmaple');

GRANT SELECT, UPDATE (email) ON customers TO gate;
GRANT SELECT (id), INSERT ON customer_notes TO gate;
-- The gate makes its own table here, on first use.
CREATE SCHEMA actiongate;
GRANT USAGE, CREATE ON SCHEMA actiongate TO gate;
