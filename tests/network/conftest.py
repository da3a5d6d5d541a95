from tests.network.mock_services import services

__all__ = ["services"]
