"""The consent page. The person's key goes with their answer, so there is no session that another site could ride."""

import secrets
from dataclasses import dataclass, replace
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

from litestar import Response

from auth.access import Presented
from auth.caller import Caller, Unauthorized
from auth.oauth import grants
from auth.oauth.clients import UNNAMED, Client
from auth.oauth.errors import OAuthError
from auth.oauth.grants import Consent, StoredGrant
from service.doors.console.cookies import SealedCookie
from service.doors.console.forms import Fields, read_form
from service.doors.console.rendering import redirect, render
from service.doors.oauth.authorization import Asked, WayBack
from service.doors.oauth.client_documents import ClientDocuments, is_document_url
from service.doors.oauth.handling import LARGEST_BODY, Parameters, pace, watched
from service.doors.oauth.issuer import Issuer
from service.doors.requests import HttpRequest, runtime_of
from service.operations.dispatch import Visit
from service.store.audit import Act, administer
from tenants.database.lanes import lane_of
from tenants.database.transaction import Transaction
from tenants.errors import Forbidden, Invalid, Problem
from tenants.registry import find_tenant

# The CSRF token of the form.
_FORM = SealedCookie("memhold_consent", timedelta(hours=1))


async def consent_page(request: HttpRequest, documents: ClientDocuments) -> Response[str]:
    try:
        page = _Page(request, documents, Issuer.of(request), Parameters(request.scope["query_string"]))
        response = await (page.answer() if request.method == "POST" else page.show())
    except Problem as problem:
        response = render("consent_refused", problem=problem, way_back=None)
    # The first would cut a pop-up off from the app that opened it. The second would stop the way back to the app.
    del response.headers["Cross-Origin-Opener-Policy"]
    rules = response.headers["Content-Security-Policy"].split("; ")
    response.headers["Content-Security-Policy"] = "; ".join(one for one in rules if not one.startswith("form-action"))
    return response


@dataclass(frozen=True, repr=False)
class _Page:
    request: HttpRequest
    documents: ClientDocuments
    issuer: Issuer
    parameters: Parameters

    async def show(self, problem: Problem | None = None, form: Fields | None = None) -> Response[str]:
        way_back = await self._way_back(for_stranger=True)
        try:
            asked = Asked.of(self.issuer, self.parameters)
        except OAuthError as error:
            url = way_back.carrying(error=error.code, error_description=error.detail)
            # Anyone can register a site, so a link to this page must not lead on to it by itself.
            if way_back.is_local:
                return redirect(url)
            return render("consent_refused", problem=error, way_back=way_back, url=url)
        # Kept if there is one, so that the form in another tab still works.
        token = _FORM.read(self.request) or secrets.token_urlsafe()
        # The answer is for the address that was shown, even if the app's document changes meanwhile.
        query = self.parameters.given | {"redirect_uri": way_back.uri, "resource": self.issuer.resource}
        response = render(
            "consent",
            csrf=token,
            problem=problem,
            way_back=way_back,
            scopes=asked.scopes,
            ticked=("read", "write") if form is None else form.several("scope"),
            action=f"?{urlencode(query)}",
        )
        path = urlsplit(self.issuer.endpoint("authorize")).path
        response.set_cookie(replace(_FORM.holding(self.request, token), path=path, samesite="lax"))
        return response

    async def answer(self) -> Response[str]:
        form = await read_form(self.request, _FORM.read(self.request), LARGEST_BODY)
        if form.text("decision") != "allow":
            return redirect((await self._way_back(for_stranger=True)).carrying(error="access_denied"))
        try:
            with watched(self.request, "create_grant") as visit:
                return redirect(await self._allow(visit, form))
        except Unauthorized as refusal:
            detail = "That key is not valid here. It may be mistyped, expired, revoked or another tenant's."
            return await self.show(Forbidden(refusal.code, detail), form)
        except Problem as problem:
            return await self.show(problem, form)

    async def _allow(self, visit: Visit, form: Fields) -> str:
        runtime = runtime_of(self.request)
        presented = Presented(form.text("key").strip(), self.issuer.tenant_id)
        caller = visit.caller = await runtime.dispatcher.gate.identify(presented)
        # A token that could make a grant would outlive its own expiry.
        if caller.credential.kind != "key" or caller.user is None:
            raise Forbidden("key_required", "This needs an API key that is bound to one user. Ask your admin for one.")
        await pace(self.request, caller.credential.id)
        way_back, asked = await self._way_back(for_stranger=False), Asked.of(self.issuer, self.parameters)
        scopes = [scope for scope in asked.scopes if scope in form.several("scope") and scope in caller.scopes]
        if not scopes:
            raise Invalid("Tick at least one thing that your key may do.")
        consent = Consent(way_back.client, way_back.uri, self.issuer.resource, asked.code_challenge, scopes)
        return way_back.carrying(
            code=await self._grant(caller, consent, Act(visit.actor, "create_grant", runtime.clock()))
        )

    async def _grant(self, caller: Caller, consent: Consent, act: Act) -> str:
        """Returns the code."""
        runtime, tenant, user = runtime_of(self.request), caller.tenant, caller.user
        assert tenant is not None and user is not None

        def create(tx: Transaction) -> StoredGrant:
            if not grants.is_oauth_on(tx, find_tenant(tx) or tenant):
                raise Forbidden("oauth_off", "This tenant does not let apps connect with a key. Ask your admin.")
            return grants.create_grant(tx, caller.credential.id, user.id, consent, act.at)

        grant = await runtime.database.write(tenant.id, lambda tx: administer(tx, act, create), lane=lane_of(user.id))
        return runtime.sign_in.grants.one_time_secret(tenant, grant.id, grant.step)

    async def _way_back(self, *, for_stranger: bool) -> WayBack:
        client_id = self.parameters.given.get("client_id", "")
        if is_document_url(client_id):
            client = await self.documents.find(client_id, for_stranger=for_stranger)
            # The page then vouches for nothing, and the document is checked once the person has shown their key.
            client = client or Client(client_id, UNNAMED, [self.parameters.given.get("redirect_uri", "")])
        else:
            found = self.issuer.registrar.find(client_id)
            if found is None or found.has_expired(runtime_of(self.request).clock()):
                detail = "This app is not registered here, or no longer. Remove the connection in it, and add it again."
                raise OAuthError("invalid_client", detail)
            client = Client(client_id, found.name or UNNAMED, found.redirect_uris)
        return WayBack.of(self.issuer, client, self.parameters)
