"""The OpenAPI document, which Litestar generates, and the page that browses it."""
