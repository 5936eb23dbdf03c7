from django import forms

from formfill.forms import FormFillMixin
from tests.rest.crm.models import Agent, Lead
from tests.rest.crm.tenants import office_of


class WideLeadForm(FormFillMixin, forms.ModelForm):
    """Left to its view to narrow, with no `for_request`."""

    class Meta:
        model = Lead
        exclude = ["office"]  # noqa: DJ006

    class FormFill:
        name = "wide-lead"
        scope = "office"


class DemandingLeadForm(WideLeadForm):
    class FormFill:
        name = "demanding-lead"
        scope = "office"

    def __init__(self, office, **kwargs):
        super().__init__(**kwargs)
        self.fields["agent"].queryset = Agent.objects.filter(office=office)


class LeadForm(DemandingLeadForm):
    class FormFill:
        name = "lead"
        scope = "office"

    @classmethod
    def for_request(cls, request):
        return cls(office_of(request))


class EnquiryForm(FormFillMixin, forms.Form):
    email = forms.EmailField()

    class FormFill:
        name = "enquiry"


class StaffEnquiryForm(EnquiryForm):
    class FormFill:
        name = "staff-enquiry"

        def allow(request):  # noqa: N805
            return request.user.is_staff
