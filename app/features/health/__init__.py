"""What an operator's tools ask a node."""

from app.feature import Base, Feature
from app.features.health.routes import HealthRoutes


def feature(base: Base) -> Feature:
    return Feature(routes=[HealthRoutes], services=[base.readiness])
