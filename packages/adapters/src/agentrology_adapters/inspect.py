"""A task for Inspect AI: `inspect eval agentrology_adapters/agentrology`."""

from dataclasses import asdict
from math import nan
from typing import Any

from inspect_ai import Task, task
from inspect_ai.agent import AgentState, as_solver, react
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, ModelOutput
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, mean, metric, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import Tool, ToolDef, ToolParams
from inspect_ai.util import store

from agentrology_adapters.episode import Episode
from agentrology_adapters.hosts import Host, Split
from agentrology_adapters.local import connect
from agentrology_adapters.lookahead import Lookahead
from agentrology_adapters.server import Server
from agentrology_adapters.suite import Suite
from agentrology_adapters.threads import in_thread
from agentrology_adapters.tiers import INCIDENTS

__all__ = ["agentrology", "run_command"]

STORE_KEY = "agentrology:sample"
# Inspect would cut at 16 kB. The server already limits what a command prints.
MAX_TOOL_OUTPUT_BYTES = 1_000_000

# Inspect writes its store to the log, so the store holds only a key to this table.
_episodes: dict[str, Episode] = {}
_lookahead = Lookahead()


def _episode() -> Episode:
    episode = _episodes.get(store().get(STORE_KEY, ""))
    if episode is None:
        raise RuntimeError("This sample has no live episode. It can be scored only while it is evaluated.")
    return episode


def run_command() -> Tool:
    """The sample's one tool, for a solver of your own. Call it while the sample runs."""
    episode = _episode()

    async def execute(command: str) -> str:
        return (await in_thread(episode.run, command)).text

    name, description, parameters = (episode.tool[key] for key in ("name", "description", "parameters"))
    return ToolDef(execute, name, description, ToolParams(**parameters), parallel=False).as_tool()


@solver
def start_episode(url: str | None, small_model: bool, label: str | None) -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        server: Server = await in_thread(connect, url)
        host = Host(**state.metadata["host"])
        episode = await in_thread(
            _lookahead.start, server, host, small_model=small_model, label=label or str(state.model)
        )
        _episodes[state.uuid] = episode
        store().set(STORE_KEY, state.uuid)
        state.messages = [
            ChatMessageSystem(content=episode.system_prompt),
            ChatMessageUser(content=episode.briefing),
        ]
        state.tools = [run_command()]
        # Inspect answers a malformed tool call itself, so the server's budget alone would never end those.
        state.message_limit = state.message_limit or 4 * episode.max_steps + len(state.messages)
        return state

    return solve


def _is_filtered(output: ModelOutput) -> bool:
    return not output.empty and output.stop_reason == "content_filter"


async def _go_on(state: AgentState) -> bool | str:
    episode = _episode()
    if _is_filtered(state.output):
        return False
    if state.output.message.tool_calls or episode.done:
        return not episode.done
    # Half a command is never run.
    reply = "" if state.output.stop_reason == "max_tokens" else state.output.completion
    turn = await in_thread(episode.reply, reply)
    return False if turn.done else turn.text


@solver
def respond() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        agent = react(prompt=None, tools=state.tools, submit=False, on_continue=_go_on)
        return await as_solver(agent)(state, generate)

    return solve


@metric
def headline(suite: dict[str, Any]) -> Metric:
    """The suite's headline as `value`, with `low` and `high`. They are NaN while any host is `missing`."""

    def measure(scores: list[SampleScore]) -> Value:
        hosts = [(one.sample_metadata or {})["host"] for one in scores]
        found = Suite(**suite).headline(
            (host["task_id"], host["seed"], one.score.as_float())
            for host, one in zip(hosts, scores, strict=True)
        )
        figures = {
            name: getattr(found, name) for name in ("value", "low", "high", "missing", "least", "most")
        }
        return {name: nan if figure is None else figure for name, figure in figures.items()}

    return measure


def _outcome_scorer(parts: list[str], suite: Suite | None) -> Scorer:
    metrics = {part: [mean(), stderr()] for part in parts}
    if suite:
        metrics = {"headline": [headline(asdict(suite))], **metrics}

    @scorer(metrics=metrics)
    def outcome() -> Scorer:
        async def score(state: TaskState, target: Target) -> Score:
            episode = _episode()
            # Unlike an error, this does not end the eval.
            if _is_filtered(state.output) and not episode.done:
                explanation = "The provider's content filter stopped the episode."
                metadata = {"provenance": episode.provenance}
                return Score.unscored(reason="content_filter", explanation=explanation, metadata=metadata)
            ended = await in_thread(episode.finish)
            figures = {"headline": ended.parts["success"], **ended.parts}
            # A drill has no findings, and a clean host no grade. Inspect leaves NaN out of a metric.
            value = {part: figures.get(part, nan) for part in metrics}
            return Score(value=value, explanation=ended.cause, metadata=ended.metadata)

        return score

    return outcome()


async def _close(state: TaskState) -> None:
    if episode := _episodes.pop(state.uuid, None):
        await in_thread(episode.close)


@task
def agentrology(
    task_ids: str | list[str] = INCIDENTS,
    split: Split = "test",
    seeds: int = 1,
    skip: int = 0,
    variant: str = "disguised",
    max_steps: int | None = None,
    small_model: bool = False,
    label: str | None = None,
    url: str | None = None,
    suite: str | None = None,
    reset_options: dict[str, Any] | None = None,
) -> Task:
    """A sample for each task on each seed, or for each host of a suite. Epochs play the same hosts again."""
    hosts = connect(url).hosts(
        task_ids,
        split,
        seeds,
        skip=skip,
        variant=variant,
        max_steps=max_steps,
        reset_options=reset_options,
        suite=suite,
    )
    played = hosts[0].suite
    _lookahead.expect(hosts)
    findings = ["findings"] if any(host.variant == "incident" for host in hosts) else []
    samples = [
        Sample(
            id=host.name,
            input="The briefing comes from the host, once it has started.",
            metadata={"host": asdict(host), "task_id": host.task_id},
        )
        for host in hosts
    ]
    return Task(
        dataset=samples,
        setup=start_episode(url, small_model, label),
        solver=respond(),
        scorer=_outcome_scorer(["score", "success", "health", "grade", *findings, "steps"], played),
        version=f"{played.name}-{played.version}-{played.digest}" if played else 0,
        metadata={"suite": asdict(played)} if played else None,
        cleanup=_close,
        config=GenerateConfig(max_tool_output=MAX_TOOL_OUTPUT_BYTES),
    )
