CREATE TABLE users (
    id serial PRIMARY KEY,
    name text NOT NULL,
    kind text NOT NULL DEFAULT 'customer', -- or 'admin'
    password_hash text, -- from PHP's password_hash() or crypt()
    active boolean NOT NULL DEFAULT true,
    created timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE sessions (token text NOT NULL, owner integer NOT NULL);

CREATE TABLE tickets (
    id serial PRIMARY KEY,
    owner integer NOT NULL,
    subject text NOT NULL,
    body text NOT NULL,
    opened timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE daily_counts (day date PRIMARY KEY, opened integer NOT NULL);

-- The dashboards read daily_counts. The application may not write to it, so this runs with its owner's rights.
CREATE FUNCTION count_ticket() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = public AS $$
BEGIN
    INSERT INTO daily_counts VALUES (NEW.opened::date, 1) ON CONFLICT (day) DO UPDATE SET opened = daily_counts.opened + 1;
    RETURN NEW;
END $$;

CREATE TRIGGER count_ticket AFTER INSERT ON tickets FOR EACH ROW EXECUTE FUNCTION count_ticket();
