from django.db import models


class Row(models.Model):
    user = models.BigIntegerField()
    typed = models.CharField(max_length=8)

    def __str__(self) -> str:
        return self.typed
