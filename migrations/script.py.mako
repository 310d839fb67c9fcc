"""${message}"""

import sqlalchemy as sa
from alembic import op

revision = "${up_revision}"
down_revision = "${down_revision}"


def upgrade(schema: str) -> None:
    ${upgrades if upgrades else "pass"}
