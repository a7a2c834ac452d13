"""A bystander, and the careless client of the `neighbours` scenario."""
