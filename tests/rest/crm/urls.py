from django.urls import include, path
from rest_framework import permissions, serializers, viewsets
from rest_framework.routers import SimpleRouter

from formfill.rest import FormFillViewSetMixin
from tests.rest.crm.models import Agent, Lead
from tests.rest.crm.tenants import office_of


class LeadSerializer(serializers.ModelSerializer):
    town = serializers.CharField(source="city", required=False)

    class Meta:
        model = Lead
        fields = ["id", "name", "email", "town", "budget", "visit", "agent"]

    class FormFill:
        scope = "office"

    def get_fields(self):
        fields = super().get_fields()
        fields["agent"].queryset = Agent.objects.filter(office=office_of(self.context["request"]))
        return fields


class DefaultLeadViewSet(FormFillViewSetMixin, viewsets.ModelViewSet):
    """Says nothing about permissions."""

    queryset = Lead.objects.all()
    serializer_class = LeadSerializer

    def perform_create(self, serializer):
        serializer.save(office=office_of(self.request))


class LeadViewSet(DefaultLeadViewSet):
    permission_classes = [permissions.IsAuthenticated]


class StaffLeadViewSet(DefaultLeadViewSet):
    def get_permissions(self):
        return [permissions.IsAdminUser() if self.action == "create" else permissions.AllowAny()]


router = SimpleRouter()
router.register("leads", LeadViewSet, "leads")
router.register("default-leads", DefaultLeadViewSet, "default-leads")
router.register("staff-leads", StaffLeadViewSet, "staff-leads")

urlpatterns = [path("formfill/", include("formfill.urls")), *router.urls]
