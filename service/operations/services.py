"""The parts of a process that handlers and background jobs may use."""

from dataclasses import dataclass

from auth.sign_in import SignIn
from service.adapters.chat import LanguageModel
from service.adapters.outbound import Outbound
from service.adapters.parsers.pool import ParserPool
from service.adapters.vectors.clusters import Clusters
from service.index.indexer import Indexer
from service.index.searcher import Searcher
from service.index.uses import UseRecorder
from service.operations.observing import Observer
from service.settings import Settings
from service.store.log_cleaner import LogCleaner
from tenants.clock import Clock
from tenants.database.transaction import Database
from tenants.rate_limits import RateLimiter
from tenants.tenant import Tenant


@dataclass(frozen=True, kw_only=True)
class Services:
    settings: Settings
    clock: Clock
    database: Database
    log_cleaner: LogCleaner
    index: Clusters
    indexer: Indexer
    searcher: Searcher
    uses: UseRecorder
    parsers: ParserPool
    outbound: Outbound
    sign_in: SignIn
    limiter: RateLimiter
    observer: Observer
    _language_model: LanguageModel | None

    def language_model_for(self, tenant: Tenant) -> LanguageModel | None:
        """A tenant's text goes to a language model only if the server has one and the tenant has turned it on."""
        return self._language_model if tenant.settings.language_model else None
