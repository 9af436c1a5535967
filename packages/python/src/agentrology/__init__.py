"""The Python client and trainer adapter for an Agentrology server."""

from agentrology.client import AgentrologyEnv
from agentrology.dataset import episode_rows
from agentrology.models import AgentrologyAction, AgentrologyObservation, ThreatStatus
from agentrology.tool_env import AgentrologyToolEnv, RolloutLostError
from agentrology_adapters import Curriculum

__all__ = [
    "AgentrologyAction",
    "AgentrologyEnv",
    "AgentrologyObservation",
    "AgentrologyToolEnv",
    "Curriculum",
    "RolloutLostError",
    "ThreatStatus",
    "episode_rows",
]
