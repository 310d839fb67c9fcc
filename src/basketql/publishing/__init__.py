"""The places that a run can be published to."""
