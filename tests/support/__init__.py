"""What the tests share: databases, servers, an API client and outside tools."""
