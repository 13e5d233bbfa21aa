from typing import Any

from allauth.account import views
from django.db import IntegrityError


class SignupView(views.SignupView):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Someone took the name while this password was being hashed. The form now says so.
            form.full_clean()
            if form.is_valid():
                raise
            return self.form_invalid(form)
