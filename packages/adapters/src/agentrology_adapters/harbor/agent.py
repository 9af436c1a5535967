"""A Harbor agent that needs no terminal and nothing installed, as an arena offers neither."""

import json
from importlib.metadata import version
from typing import Any

from harbor.agents.base import BaseAgent
from harbor.environments.base import BaseEnvironment
from harbor.llms.base import ContextLengthExceededError, OutputLengthExceededError
from harbor.llms.chat import Chat
from harbor.llms.lite_llm import LiteLLM
from harbor.models.agent.context import AgentContext
from harbor.models.metric import UsageInfo

from agentrology_adapters.harbor.environment import episode_in
from agentrology_adapters.threads import in_thread


class _Model(LiteLLM):
    """Harbor's client drops a reply's finish reason, so a content filter would look like an empty reply."""

    finish_reason: str | None = None

    def _extract_usage_info(self, response: Any) -> UsageInfo | None:
        # The one method that is shown every whole response.
        self.finish_reason = response["choices"][0].get("finish_reason")
        return super()._extract_usage_info(response)


class Responder(BaseAgent):
    """Plays with Harbor's own model client. The conversation goes to `messages.json` in the agent's logs."""

    def __init__(
        self, *args: Any, api_base: str | None = None, temperature: float | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        if not self.model_name:
            raise ValueError("Name a model, as in --model openai/NAME.")
        self._model = _Model(self.model_name, api_base=api_base, temperature=temperature)

    @staticmethod
    def name() -> str:
        return "agentrology-responder"

    def version(self) -> str:
        return version("agentrology-adapters")

    async def setup(self, environment: BaseEnvironment) -> None:
        pass

    async def run(self, instruction: str, environment: BaseEnvironment, context: AgentContext) -> None:
        episode = episode_in(environment)
        chat = Chat(self._model)
        chat.messages.append({"role": "system", "content": instruction})
        try:
            text = episode.briefing
            while not episode.done:
                reply = await _ask(chat, text)
                if self._model.finish_reason == "content_filter":
                    raise RuntimeError("The provider's content filter ended the reply, so there is no score.")
                text = (await in_thread(episode.reply, reply)).text
        except ContextLengthExceededError:
            self.logger.warning("The model's context is full, so the host is scored as it stands.")
        except Exception:
            # Harbor may grade a trial whose agent failed. A provider's fault must not become a low score.
            await in_thread(episode.close)
            raise
        finally:
            context.n_input_tokens = chat.total_input_tokens
            context.n_output_tokens = chat.total_output_tokens
            context.n_cache_tokens = chat.total_cache_tokens
            context.cost_usd = chat.total_cost or None
            (self.logs_dir / "messages.json").write_text(json.dumps(chat.messages, indent=2))


async def _ask(chat: Chat, text: str) -> str:
    try:
        return (await chat.chat(text)).content
    except OutputLengthExceededError:
        # Half a command is never run. The turn counts as an empty reply.
        chat.messages.append({"role": "user", "content": text})
        chat.messages.append({"role": "assistant", "content": "(cut off by the token limit)"})
        return ""
