"""What every moderation page is: read-only, with a few tools that each ask for a reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.contrib import admin
from django.contrib.admin.utils import quote, unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from dominoes_site.moderation.actions import Decision, ModerationError
from dominoes_site.moderation.admin.forms import ReasonForm
from dominoes_site.moderation.admin.site import take_unsent
from dominoes_site.moderation.rights import may_judge

M = TypeVar("M", bound=Model)

FOR_A_SUPERUSER = "That is for a superuser to decide."


@dataclass(frozen=True)
class Tool(Generic[M]):
    """A button on an object's page, and the form behind it."""

    slug: str
    label: StrOrPromise
    explanation: StrOrPromise
    rights: Sequence[str]
    applies_to: Callable[[M], bool]
    #: Given the object, the decision and the valid form. It may return a path to be passed on.
    perform: Callable[[M, Decision, Any], str | None]
    #: Given what was posted, if anything was, and the object.
    form: Callable[[QueryDict | None, M], ReasonForm] = lambda data, row: ReasonForm(data)
    #: Given the moderator and the object, for a tool that asks more than `may_judge` does.
    is_open_to: Callable[[User, M], bool] = lambda moderator, row: True


def page_of(row: Model) -> str:
    return reverse(
        f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[quote(row.pk)]
    )


def link_to(row: Model | None) -> str:
    return format_html('<a href="{}">{}</a>', page_of(row), row) if row else "-"


def moderator_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


class ModerationAdmin(admin.ModelAdmin[M]):
    change_form_template = "admin/moderation/detail.html"
    actions = None
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    tools: Sequence[Tool[M]] = ()
    #: The query string may filter by these alone. By default it could test any column, and so
    #: spell out a password hash, an email address or a live match's tiles.
    lookups: Sequence[str] = ()

    def people_in(self, row: M) -> list[User]:
        """Those whom a tool would act on."""
        return []

    def details(self, request: HttpRequest, row: M) -> dict[str, Any]:
        """More context for the object's page."""
        return {}

    def subject(self, row: M) -> str:
        """What a tool's form says that it is about."""
        return str(row)

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        is_banned = moderator_of(request).is_banned(timezone.now())
        return not is_banned and super().has_view_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups and value.isprintable()

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> M | None:
        # PostgreSQL refuses to compare with a NUL.
        return super().get_object(request, object_id) if object_id.isprintable() else None

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.tool_view)
        own = [path(f"<str:object_id>/{tool.slug}/", view, {"tool": tool}) for tool in self.tools]
        return [*own, *super().get_urls()]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = context["original"]
        people = self.people_in(row)
        tools = [
            tool
            for tool in self.tools
            if tool.applies_to(row)
            and tool.is_open_to(moderator_of(request), row)
            and _may_act(request, tool.rights, people)
        ]
        context |= {"title": str(row), "subtitle": None, "tools": tools}
        return super().render_change_form(
            request, context | self.details(request, row), *args, **kwargs
        )

    def tool_view(self, request: HttpRequest, object_id: str, tool: Tool[M]) -> HttpResponse:
        row = self.visible_object(request, object_id)
        self.require_rights(request, tool.rights, self.people_in(row))
        if not tool.is_open_to(moderator_of(request), row):
            raise PermissionDenied(FOR_A_SUPERUSER)
        if not tool.applies_to(row):
            refusal = _("Nothing was done: “%(tool)s” does not apply here now.")
            self.message_user(request, refusal % {"tool": tool.label}, "error")
            return redirect(page_of(row))
        form = tool.form(request.POST or None, row)

        def perform(decision: Decision) -> str:
            done = _("%(tool)s: done, and logged.") % {"tool": tool.label}
            if link := tool.perform(row, decision, form):
                url = request.build_absolute_uri(link)
                return format_html('{} <code class="to-pass-on">{}</code>', done, url)
            return done

        page = {"label": tool.label, "subject": self.subject(row), "explanation": tool.explanation}
        return self.ask(request, form, perform, page_of(row), **page)

    def ask(
        self,
        request: HttpRequest,
        form: ReasonForm,
        perform: Callable[[Decision], str],
        back: str,
        *,
        label: StrOrPromise,
        subject: StrOrPromise,
        explanation: StrOrPromise,
    ) -> HttpResponse:
        """Show the form until it is valid. Then `perform` acts, and says what it did."""
        if not form.is_bound:
            form.initial = take_unsent(request) | dict(form.initial)
        if form.is_valid():
            decision = Decision(moderator_of(request), form.cleaned_data["reason"], timezone.now())
            try:
                self.message_user(request, perform(decision))
            except ModerationError as error:
                form.add_error(None, str(error))
            else:
                return redirect(back)
        context = {"label": label, "explanation": explanation, "form": form, "back": back}
        return self.render(request, "admin/moderation/tool.html", f"{label}: {subject}", context)

    def require_rights(
        self, request: HttpRequest, rights: Sequence[str], people: list[User]
    ) -> None:
        if not _may_act(request, rights, people):
            raise PermissionDenied(FOR_A_SUPERUSER)

    def visible_object(self, request: HttpRequest, object_id: str) -> M:
        self.require_view_permission(request)
        row = self.get_object(request, unquote(object_id))
        if row is None:
            raise Http404
        return row

    def require_view_permission(self, request: HttpRequest) -> None:
        if not self.has_view_permission(request):
            raise PermissionDenied

    def render(
        self, request: HttpRequest, template: str, title: str, context: dict[str, Any]
    ) -> HttpResponse:
        frame = self.admin_site.each_context(request) | {"title": title}
        return render(request, template, frame | context)


def _may_act(request: HttpRequest, rights: Sequence[str], people: list[User]) -> bool:
    moderator = moderator_of(request)
    return moderator.has_perms(rights) and may_judge(moderator, people)
