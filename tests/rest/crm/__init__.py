"""A host with two tenants, for the tests of the API."""
