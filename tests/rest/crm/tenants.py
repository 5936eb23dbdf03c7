from formfill.tenants import Tenants
from tests.rest.crm.models import Office


def office_of(request):
    """A user belongs to the office that their name starts with."""
    return Office.objects.filter(name=request.user.username.partition("-")[0]).first()


class Offices(Tenants):
    def of_request(self, request):
        return office_of(request)
