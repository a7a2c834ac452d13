"""From the figures to the tables and the chart of `docs/operators/performance.md`."""
