"""The two sides of the `neighbours` scenario: a careless client, and a bystander."""
