from typing import Any

from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from accounts import limits


class AddressThrottle(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        try:
            limits.spend(api=limits.address_of(request))
        except limits.OverLimitError as over:
            raise Throttled(over.seconds) from None
        return True
