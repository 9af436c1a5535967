"""A taskset and environment for verifiers: `vf-eval agentrology-verifiers`."""

from collections.abc import Iterator
from typing import Any, Literal

import verifiers.v1 as vf
from verifiers.v1.harnesses.null import NullHarnessConfig
from verifiers.v1.trace import ModelCall

from agentrology_adapters.hosts import Host, Split
from agentrology_adapters.local import connect
from agentrology_adapters.lookahead import Lookahead
from agentrology_adapters.threads import in_thread
from agentrology_adapters.tiers import INCIDENTS

__all__ = ["AgentrologyEnv", "AgentrologyTaskset"]

_lookahead = Lookahead()


class AgentrologyConfig(vf.TasksetConfig):
    suite: str | None = None
    """quick, standard or a suite file. It takes the place of the options from task_ids to reset_options."""
    task_ids: str | list[str] = INCIDENTS
    """Drills and incidents, such as T01,I2."""
    split: Split = "test"
    seeds: int = 1
    """How many of the split's seeds each task is played on."""
    skip: int = 0
    variant: str = "disguised"
    """For drills."""
    max_steps: int | None = None
    reset_options: dict[str, Any] | None = None
    """Any reset options, such as dials, for every host."""
    reply_format: Literal["json", "tags"] = "json"
    small_model: bool = False
    label: str = "verifiers"
    """Names the result file on a server that records."""
    url: str | None = None
    """The server. Unless it or AGENTROLOGY_URL is given, a local one is started."""


class AgentrologyData(vf.TaskData):
    host: Host


class AgentrologyTask(vf.Task[AgentrologyData]):
    pass


class AgentrologyTaskset(vf.Taskset[AgentrologyTask, AgentrologyConfig]):
    def load(self) -> Iterator[AgentrologyTask]:
        config = self.config
        server = connect(config.url)
        hosts = server.hosts(
            config.task_ids,
            config.split,
            config.seeds,
            skip=config.skip,
            variant=config.variant,
            max_steps=config.max_steps,
            reset_options=config.reset_options,
            suite=config.suite,
        )
        _lookahead.expect(hosts)
        rules = {
            variant: server.rules(variant, reply_format=config.reply_format, small_model=config.small_model)
            for variant in {host.variant for host in hosts}
        }
        for host in hosts:
            data = {"name": host.name, "system_prompt": rules[host.variant], "host": host}
            yield AgentrologyTask(AgentrologyData.model_validate(data), config.task)


class AgentrologyEnvConfig(vf.EnvConfig):
    # The defaults of verifiers are a hosted sandbox and a shell in it. Commands must go to the arena alone.
    player: vf.AgentConfig = vf.AgentConfig(
        harness=NullHarnessConfig(id="null"), runtime=vf.SubprocessConfig()
    )


def _whole_reply(segment: vf.Segment, calls: list[ModelCall]) -> str:
    # verifiers records a content filter, like any ending that it does not know, as no finish reason.
    ending = calls[-1].finish_reason
    if ending is None:
        raise RuntimeError(
            "A content filter or another fault of the provider ended the reply, so there is no score."
        )
    # Half a command is never run. The turn counts as an empty reply.
    return "" if ending == "length" else segment.last_reply


class AgentrologyEnv(vf.Env[AgentrologyEnvConfig]):
    async def run(self, task: vf.Task[AgentrologyData], agents: vf.Agents) -> None:
        config = self.config.taskset
        assert isinstance(config, AgentrologyConfig)
        server = await in_thread(connect, config.url)
        episode = await in_thread(
            _lookahead.start,
            server,
            task.data.host,
            reply_format=config.reply_format,
            small_model=config.small_model,
            label=config.label,
        )
        try:
            async with agents.player.interaction(task) as interaction:
                text = episode.briefing
                while not episode.done and not (segment := await interaction.turn(text)).terminated:
                    text = (
                        await in_thread(episode.reply, _whole_reply(segment, interaction.trace.calls))
                    ).text
            trace = interaction.trace
            # A provider's fault is on the trace, and must not become a low score.
            if trace.ok:
                outcome = await in_thread(episode.finish)
                trace.record_reward("score", outcome.score)
                for name, value in outcome.parts.items():
                    if name != "score":
                        trace.record_metric(name, value)
                trace.info["agentrology"] = outcome.metadata
        finally:
            await in_thread(episode.close)
