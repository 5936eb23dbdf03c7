import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                ("key", models.UUIDField(primary_key=True, serialize=False)),
                ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Example",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=200)),
                ("tenant", models.CharField(blank=True, max_length=200)),
                ("row", models.CharField(blank=True, max_length=255)),
                ("text", models.TextField()),
                ("fields", models.JSONField(default=list)),
                ("unreviewed", models.JSONField(default=list)),
                ("values", models.JSONField(default=dict)),
                ("digests", models.JSONField(default=dict)),
                ("created", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(fields=["subject", "tenant"], name="formfill_ex_subject_eb9cd4_idx"),
                    models.Index(fields=["subject", "row"], name="formfill_ex_subject_eb6a34_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="LearnedModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=200)),
                ("tenant", models.CharField(blank=True, max_length=200)),
                ("data", models.BinaryField(default=b"")),
                ("version", models.PositiveIntegerField(default=0)),
                ("signature", models.CharField(blank=True, max_length=64)),
                ("rows", models.PositiveBigIntegerField(default=0)),
                ("trained_rows", models.PositiveBigIntegerField(default=0)),
                ("examples", models.PositiveIntegerField(default=0)),
                ("accuracy", models.JSONField(default=dict)),
                ("refreshed", models.DateTimeField(null=True)),
                ("rebuilt", models.DateTimeField(null=True)),
                ("rebuild_seconds", models.FloatField(default=0)),
                ("checksum", models.BigIntegerField(default=0)),
                ("checked", models.DateTimeField(null=True)),
                ("error", models.CharField(blank=True, max_length=300)),
                ("setbacks", models.PositiveIntegerField(default=0)),
                ("claim", models.CharField(blank=True, max_length=32)),
                ("busy_until", models.DateTimeField(null=True)),
            ],
            options={
                "verbose_name": "learned model",
                "verbose_name_plural": "learned models",
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("subject", "tenant"), name="formfill_one_model")
                ],
            },
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", models.CharField(max_length=200)),
                ("tenant", models.CharField(blank=True, max_length=200)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("added", "Added"),
                            ("changed", "Changed"),
                            ("pasted", "Pasted"),
                            ("erased", "Erased"),
                            ("requested", "Requested"),
                        ],
                        max_length=10,
                    ),
                ),
                ("row", models.CharField(blank=True, max_length=255)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
                "indexes": [
                    models.Index(
                        fields=["subject", "tenant", "reason"], name="formfill_ma_subject_866ce6_idx"
                    )
                ],
            },
        ),
    ]
