"""What all routes share: reading a request, problems, limits, CORS and the OpenAPI document."""
