"""The latest_ views compare the numbers in keys as numbers. Views are made again after every upgrade."""

revision = "0003"
down_revision = "0002"


def upgrade(schema: str) -> None:
    """No table changes."""
