"""A client for an Agentrology server that needs only the standard library.

The adapters are the modules `inspect`, `gymnasium`, `verifiers` and `harbor`. Each needs its harness.
"""

from agentrology_adapters.curriculum import LEVELS, Curriculum, Level
from agentrology_adapters.episode import Episode, Outcome, Turn
from agentrology_adapters.hosts import Host, Split
from agentrology_adapters.local import connect, local_server
from agentrology_adapters.server import Server
from agentrology_adapters.suite import Headline, Suite
from agentrology_adapters.transport import AgentrologyError

__all__ = [
    "LEVELS",
    "AgentrologyError",
    "Curriculum",
    "Episode",
    "Headline",
    "Host",
    "Level",
    "Outcome",
    "Server",
    "Split",
    "Suite",
    "Turn",
    "connect",
    "local_server",
]
