from allauth.account.adapter import DefaultAccountAdapter

from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):
    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        # Saving the whole row would undo a ban, a rename or a result that came during the hashing.
        user.save(update_fields=["password"])
