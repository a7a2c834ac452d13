"""A result says whether it is a draw."""

from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    # Until now, the only way to lose with no winner was for a lone side to resign.
    # Citus refuses `to_jsonb` here.
    op.execute("""
        UPDATE match_summaries
        SET summary = jsonb_set(summary, '{result,draw}', CASE WHEN
            status = 'finished'
            AND summary #> '{result,winners}' = '[]'
            AND summary #>> '{result,reason}' <> 'last_standing'
        THEN 'true'::jsonb ELSE 'false'::jsonb END)
        WHERE jsonb_typeof(summary #> '{result,winners}') = 'array'
    """)
