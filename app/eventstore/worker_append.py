"""On Citus, an ordinary move is a call of this function: one command, to one worker.

The statement that appends on plain PostgreSQL would be a two-phase commit across the workers.
"""

from sqlalchemy import Text, bindparam, cast, func, select
from sqlalchemy.dialects.postgresql import JSONB

from app.database.columns import Id
from app.database.compiled import CompiledStatement
from app.runtime.unavailable import TIMEOUT_SECONDS

NAME = "tapete_append"
DEFINITION = f"""
CREATE OR REPLACE FUNCTION {NAME}(id uuid, heads jsonb, new_entries jsonb) RETURNS uuid AS $$
DECLARE
    head matches := jsonb_populate_record(NULL::matches, heads -> 0);
    entry entries := jsonb_populate_record(NULL::entries, new_entries -> 0);
    was text := heads -> 0 ->> 'was';
BEGIN
    UPDATE matches
    SET version = head.version, hash = head.hash, at = head.at, deadline = head.deadline,
        awaiting = head.awaiting, awaited = head.awaited, due_at = head.due_at,
        wake_at = least(wake_at, head.due_at)
    WHERE match_id = id AND hash = was AND revision = head.revision;
    IF NOT FOUND THEN
        RETURN NULL;
    END IF;
    INSERT INTO entries VALUES (entry.*);
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    RETURN id;
END
$$ LANGUAGE plpgsql SET lock_timeout = '{TIMEOUT_SECONDS:g}s'
"""
_rows = (cast(bindparam(name, type_=Text), JSONB) for name in ("heads", "new_entries"))
CALL = CompiledStatement(select(getattr(func, NAME)(bindparam("match_id", type_=Id), *_rows)))
