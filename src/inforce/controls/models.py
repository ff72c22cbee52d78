"""The models that this user's machine uses, for every workspace on it."""

from dataclasses import dataclass

from inforce.core.errors import InforceError
from inforce.models import model_settings
from inforce.models.coding_agents import PROGRAMS, Agent, calls_today
from inforce.models.model_settings import LocalModel


@dataclass(frozen=True, slots=True, kw_only=True)
class LanguageModelInUse:
    """Either a server, with a ``url`` and an ``api``, or the user's own coding ``agent``, with a daily cap."""

    name: str
    timeout: float
    url: str | None = None
    api: str | None = None
    has_key: bool = False
    agent: str | None = None
    daily_calls: int = 0
    calls_today: int = 0


class Models:
    """The local models, and the optional language model."""

    AGENTS = tuple(PROGRAMS)

    def local(self) -> list[LocalModel]:
        return model_settings.local_models()

    def download(self) -> None:
        """Fetch the local models that are missing or damaged."""
        model_settings.download_local_models()

    def language_model(self) -> LanguageModelInUse | None:
        model = model_settings.language_model()
        if model is None:
            return None
        if isinstance(model, Agent):
            return LanguageModelInUse(
                name=model.model,
                timeout=model.timeout,
                agent=model.client,
                daily_calls=model.daily_calls,
                calls_today=calls_today(),
            )
        return LanguageModelInUse(
            name=model.model, timeout=model.timeout, url=model.url, api=model.api, has_key=bool(model.key)
        )

    def set_language_model(self, name: str | None = None, **changes: str | float | None) -> None:
        """Change any of ``name``, ``url``, ``api``, ``key``, ``timeout``, ``agent`` and ``daily_calls``."""
        model_settings.set_language_model(model=name, **changes)

    def clear_language_model(self) -> None:
        """Stop using the language model, and forget its key."""
        model_settings.clear_language_model()

    def try_language_model(self) -> str:
        """The language model's restatement of a sample decision. Raises if it cannot give one."""
        from inforce.second_opinion.assist import try_out

        model = model_settings.language_model()
        if model is None:
            raise InforceError("No language model is set; give --agent, or --url and --name.")
        return try_out(model)
