"""Work that any node may take over: one table, and one runner in each node.

A job is enqueued in the transaction that calls for it. A node leases it, and calls its `run` for
one batch. A node can die at any point, so a batch must be safe to do again.
"""

from app.jobs.job import Again, Failed, Job, Kind, Run
from app.jobs.runner import Jobs

__all__ = ["Again", "Failed", "Job", "Jobs", "Kind", "Run"]
