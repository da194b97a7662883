"""A blueprint for each concern. docs/api.md describes the routes."""
