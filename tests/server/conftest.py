from tests.postgres import database_url, postgres
from tests.serving import laptop, serve

__all__ = ["database_url", "laptop", "postgres", "serve"]
